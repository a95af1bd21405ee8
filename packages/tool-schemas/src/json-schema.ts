import * as z from "zod";
import type { JsonSchema, ToolSchema } from "./tool.ts";

export function isZodSchema(input: ToolSchema["input"]): input is z.ZodType {
  return "_zod" in input;
}

/** A tool's arguments as JSON Schema, less the keywords that cost tokens and tell a model nothing. */
export function inputJsonSchema({ input }: Pick<ToolSchema, "input">): JsonSchema {
  if (!isZodSchema(input)) return input;
  const { $schema: _dialect, ...schema } = z.toJSONSchema(input, {
    io: "input",
    unrepresentable: "any",
    override({ jsonSchema }) {
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
      if (jsonSchema.additionalProperties === false) delete jsonSchema.additionalProperties;
      if (jsonSchema.minLength === 1) delete jsonSchema.minLength;
      delete jsonSchema.propertyNames;
    },
  });
  return schema;
}
