/** ChatML with tools, in the form that SmolLM2 was trained to call them in. llama.cpp derives its parser from it. */
export const TOOL_TEMPLATE = String.raw`
{%- for message in messages %}
  {%- if message.role == 'system' %}
    {{- '<|im_start|>system\n' + message.content }}
    {%- if tools %}
      {{- '\n\nYou have access to the following tools:\n<tools>' + (tools | tojson) + '</tools>\n\n' }}
      {{- 'To call tools, the output MUST strictly adhere to the following format, and NO other text MUST be included.\n' }}
      {{- '<tool_call>[{"name": "func_name1", "arguments": {"argument1": "value1"}}]</tool_call>' }}
    {%- endif %}
  {%- elif message.role == 'tool' %}
    {#- It was not trained on results, and repeats one back unless it is told what to do with it. #}
    {{- '<|im_start|>user\nResult:\n' + message.content }}
    {{- '\n\nBased on this result, answer my request in one sentence.' }}
  {%- else %}
    {{- '<|im_start|>' + message.role + '\n' + (message.content or '') }}
    {%- if message.tool_calls %}
      {{- '<tool_call>[' }}
      {%- for call in message.tool_calls %}
        {{- '{"name": "' + call.function.name + '", "arguments": ' + (call.function.arguments | tojson) + '}' }}
        {%- if not loop.last %}{{ ', ' }}{% endif %}
      {%- endfor %}
      {{- ']</tool_call>' }}
    {%- endif %}
  {%- endif %}
  {{- '<|im_end|>\n' }}
{%- endfor %}
{%- if add_generation_prompt %}{{ '<|im_start|>assistant\n' }}{% endif -%}
`;
