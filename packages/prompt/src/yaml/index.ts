export { parse as parseYaml, stringify as toYaml } from 'yaml';
export { YamlFile } from '../config/yaml-file.ts';
