// Starts the page, or says that it could not be fetched whole.

import('./main.js').catch((error) => {
  const status = document.getElementById('status');
  const isDownload = error instanceof TypeError && /module|import/i.test(error.message);
  if (!status) throw error;
  status.textContent = isDownload
    ? "One of the page's scripts failed to download. Reload the page to try again."
    : `This browser cannot run Temblor (${error}). Try a newer one.`;
  document.getElementById('stage')?.setAttribute('data-state', 'broken');
});
