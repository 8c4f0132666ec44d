import { DefaultAzureCredential } from '@azure/identity';
import { answer } from './answer.ts';

answer(async () => {
  const found = await new DefaultAzureCredential().getToken('https://cognitiveservices.azure.com/.default');
  return { token: found.token, expiresAt: found.expiresOnTimestamp };
});
