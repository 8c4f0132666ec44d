// What counts as a definition and as a reference in each grammar. A definition is captured whole under its
// kind, with its @name. @use is a reference by plain name, and @access one through an object or a module.
import type { Grammar } from './grammars.ts';

const SCRIPT_VALUE = '(_ (variable_declarator name: (identifier) @name) @value)';

const SCRIPT = `
(function_declaration name: (_) @name) @function
(generator_function_declaration name: (_) @name) @function
(class_declaration name: (_) @name) @type
(class_body (method_definition name: (_) @name) @member)
(program ${SCRIPT_VALUE})
(export_statement declaration: ${SCRIPT_VALUE})
(assignment_expression
  left: (member_expression property: (_) @name)
  right: [(function_expression) (arrow_function) (class)]) @function
(import_specifier name: (identifier) @use)
(import_clause (identifier) @use)
(call_expression function: [(identifier) @use (member_expression property: (property_identifier) @access)])
(new_expression constructor: (identifier) @use)`;

const TYPESCRIPT = `${SCRIPT}
(function_signature name: (_) @name) @function
(abstract_class_declaration name: (_) @name) @type
(interface_declaration name: (_) @name) @type
(type_alias_declaration name: (_) @name) @type
(enum_declaration name: (_) @name) @type
(internal_module name: (_) @name) @group
(interface_body (method_signature name: (_) @name) @member)
(class_body (method_signature name: (_) @name) @member)
(abstract_method_signature name: (_) @name) @member
(public_field_definition name: (_) @name value: (arrow_function)) @member
(type_identifier) @use`;

const C_NAME = '[(identifier) (field_identifier) (qualified_identifier) (destructor_name) (operator_name)] @name';
const C_FUNCTION = `(function_declarator declarator: ${C_NAME})`;
/** Each `*` or `&` of the result's type wraps the declarator once more. */
const C_DECLARATOR = `[${C_FUNCTION} (pointer_declarator [${C_FUNCTION} (pointer_declarator ${C_FUNCTION})]) (reference_declarator ${C_FUNCTION})]`;

export const QUERIES: Record<Grammar, string> = {
  javascript: `${SCRIPT}
(field_definition property: (_) @name value: (arrow_function)) @member
(class_heritage (identifier) @use)`,
  typescript: TYPESCRIPT,
  tsx: TYPESCRIPT,
  python: `
(class_definition name: (_) @name) @type
(function_definition name: (_) @name) @function
(module (expression_statement (assignment left: (identifier) @name) @value))
(import_from_statement name: [(dotted_name) @use (aliased_import name: (_) @use)])
(call function: [(identifier) @use (attribute attribute: (_) @access)])
(class_definition superclasses: (_ (identifier) @use))
(type (identifier) @use)`,
  go: `
(function_declaration name: (_) @name) @function
(method_declaration name: (_) @name) @member
(method_elem name: (_) @name) @member
(type_spec name: (_) @name) @type
(type_alias name: (_) @name) @type
(source_file (_ [(const_spec name: (identifier) @name) (var_spec name: (identifier) @name)] @value))
(source_file (_ (var_spec_list (var_spec name: (identifier) @name) @value)))
(call_expression function: [(identifier) @use (selector_expression field: (_) @access)])
(type_identifier) @use`,
  rust: `
(function_item name: (_) @name) @function
(function_signature_item name: (_) @name) @function
(macro_definition name: (_) @name) @function
(struct_item name: (_) @name) @type
(enum_item name: (_) @name) @type
(union_item name: (_) @name) @type
(trait_item name: (_) @name) @type
(type_item name: (_) @name) @type
(const_item name: (_) @name) @value
(static_item name: (_) @name) @value
(impl_item type: (_) @name) @extension
(mod_item name: (_) @name body: (_)) @group
(call_expression function: [(identifier) @use (field_expression field: (_) @access)])
(scoped_identifier path: (identifier) @use)
(scoped_identifier name: (identifier) @access)
(use_list (identifier) @use)
(macro_invocation macro: (identifier) @use)
(type_identifier) @use`,
  java: `
(class_declaration name: (_) @name) @type
(interface_declaration name: (_) @name) @type
(enum_declaration name: (_) @name) @type
(record_declaration name: (_) @name) @type
(annotation_type_declaration name: (_) @name) @type
(method_declaration name: (_) @name) @member
(constructor_declaration name: (_) @name) @extension
(method_invocation name: (_) @access)
(method_invocation object: (identifier) @use)
(import_declaration (scoped_identifier name: (_) @use))
(type_identifier) @use`,
  cpp: `
(function_definition declarator: ${C_DECLARATOR}) @function
(declaration declarator: ${C_DECLARATOR}) @function
(field_declaration declarator: ${C_DECLARATOR}) @member
(class_specifier name: (_) @name body: (_)) @type
(struct_specifier name: (_) @name body: (_)) @type
(union_specifier name: (_) @name body: (_)) @type
(enum_specifier name: (_) @name body: (_)) @type
(type_definition declarator: (type_identifier) @name) @type
(alias_declaration name: (_) @name) @type
(preproc_function_def name: (_) @name) @function
(preproc_def name: (_) @name value: (_)) @value
(namespace_definition name: (_) @name) @group
(call_expression function: [(identifier) @use (field_expression field: (_) @access) (qualified_identifier name: (identifier) @access)])
(type_identifier) @use`,
};

const words = (list: string): Set<string> => new Set(list.split(' '));

/** By family. Used plainly, these mean the language's own, even where some file defines the same name. */
export const BUILT_IN_NAMES: Partial<Record<Grammar, Set<string>>> = {
  typescript: words('Array Error Map Object Omit Partial Pick Promise Record Set String TypeError require'),
  python: words(
    'all any bool bytes compile dict enumerate filter float format hash id input int iter len list map max min next object open print range repr set sorted str sum tuple type zip',
  ),
  go: words('append close copy delete error len make max min new string'),
  rust: words('Box Err None Ok Option Self Some String Vec'),
  java: words('Class List Map Object Set String'),
};
