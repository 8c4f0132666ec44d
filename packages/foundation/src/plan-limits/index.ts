import * as z from 'zod';

export const planLimitsSchema = z
  .object({
    max_parallel: z.int().min(1).describe('How many steps of a plan run at once. Default: 4.'),
    max_cost: z.number().positive().describe("The dollars that a plan's steps may cost. Default: no limit."),
    max_time: z.number().positive().describe("The seconds that a plan's steps may take. Default: no limit."),
  })
  .partial();

export type PlanLimits = z.infer<typeof planLimitsSchema>;
