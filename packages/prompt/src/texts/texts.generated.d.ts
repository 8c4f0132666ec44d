/** Written by the build from `templates/`: plain text as it is, the rest precompiled. */
declare const texts: Record<string, () => string | TemplateSpecification>;
export default texts;
