import { defaultProvider } from '@aws-sdk/credential-provider-node';
import { loadConfig, NODE_REGION_CONFIG_FILE_OPTIONS, NODE_REGION_CONFIG_OPTIONS } from '@smithy/core/config';
import { answer } from './answer.ts';

answer(async () => {
  const { accessKeyId, secretAccessKey, sessionToken: token, expiration } = await defaultProvider()();
  const region = await loadConfig({ ...NODE_REGION_CONFIG_OPTIONS, default: '' }, NODE_REGION_CONFIG_FILE_OPTIONS)();
  return { accessKeyId, secretAccessKey, token, region, expiresAt: expiration?.getTime() };
});
