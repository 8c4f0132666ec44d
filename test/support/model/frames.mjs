export const data = (value) => `data: ${JSON.stringify(value)}\n\n`;

export const event = (type, fields) => `event: ${type}\n${data({ type, ...fields })}`;
