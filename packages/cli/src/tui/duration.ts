export function duration(milliseconds: number, decimals = 0): string {
  const seconds = Math.max(0, milliseconds) / 1000;
  if (seconds < 60) return `${decimals ? seconds.toFixed(decimals) : Math.floor(seconds)}s`;
  return `${Math.floor(seconds / 60)}m ${Math.floor(seconds % 60)}s`;
}
