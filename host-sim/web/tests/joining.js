// The page's part in tests/tests/network/together.rs, which has started the host.

import { test } from 'node:test';

import { Visit } from './visit.js';

test('a link joins a game, and follows it to its next level', async (context) => {
  const visit = await Visit.begin(context);
  const { page } = visit;
  await visit.open();
  await visit.drop('id1');
  await visit.keeps('id1');
  await page.goto(`${visit.origin}/temblor/?join=127.0.0.1:26001&args=+name%20page`);
  await page.click('#play');
  await visit.entersLevel();
  await page.keyboard.down('ArrowLeft');
  await visit.hears(/attic: first level/);
  await visit.hears(/attic: second level/);
  await visit.entersLevel();
  await visit.shoot('together');
  await visit.command('say the page has followed');
  await visit.hears(/The host has ended the game/);
});
