// Fetches the engine and the built-in games, which are stored compressed.

export class DownloadError extends Error {}

/**
 * @param {string} name
 * @param {(bytes: number) => void} onBytes Told of each piece that arrives.
 */
export async function download(name, onBytes) {
  // Asking the server each time keeps the parts of one version together.
  const response = await fetch(name, { cache: 'no-cache' });
  if (!response.ok || !response.body)
    throw new DownloadError(`${name} gave status ${response.status}`);
  const counter = new TransformStream({
    transform(piece, onward) {
      onBytes(piece.length);
      onward.enqueue(piece);
    },
  });
  const unpacked = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream('gzip'));
  return new Response(unpacked).arrayBuffer();
}
