import { GoogleAuth } from 'google-auth-library';
import { answer } from './answer.ts';

answer(async () => {
  const projectId = process.env.GOOGLE_CLOUD_PROJECT || process.env.ANTHROPIC_VERTEX_PROJECT_ID || undefined;
  const auth = new GoogleAuth({ scopes: 'https://www.googleapis.com/auth/cloud-platform', projectId });
  const client = await auth.getClient();
  const { token } = await client.getAccessToken();
  return {
    token: token ?? undefined,
    project: await auth.getProjectId().catch(() => client.quotaProjectId),
    quotaProject: client.quotaProjectId,
    expiresAt: client.credentials.expiry_date ?? undefined,
  };
});
