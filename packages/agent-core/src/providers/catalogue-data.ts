// Written by `npm run catalogue`. Do not edit it.
// From https://models.dev (MIT), as @earendil-works/pi-ai 1.11.0 (MIT) had it on 2026-12-21.

/** id|host|window|output limit|vision|input price|output price|cached price|name */
export const CATALOGUE: string = `
chat-latest|api.openai.com|400000|128000|1|5|30|0.5|Chat Latest
gpt-4.1|api.openai.com|1047576|32768|1|2|8|0.5|GPT-4.1
gpt-4.1-mini|api.openai.com|1047576|32768|1|0.4|1.6|0.1|GPT-4.1 mini
gpt-4o|api.openai.com|128000|16384|1|2.5|10|1.25|GPT-4o
gpt-4o-2024-08-06|api.openai.com|128000|16384|1|2.5|10|1.25|GPT-4o (2024-08-06)
gpt-4o-2024-11-20|api.openai.com|128000|16384|1|2.5|10|1.25|GPT-4o (2024-11-20)
gpt-4o-mini|api.openai.com|128000|16384|1|0.15|0.6|0.075|GPT-4o mini
gpt-5.1|api.openai.com|400000|128000|1|1.25|10|0.125|GPT-5.1
gpt-5.2|api.openai.com|400000|128000|1|1.75|14|0.175|GPT-5.2
gpt-5.2-pro|api.openai.com|400000|128000|1|21|168|0|GPT-5.2 Pro
gpt-5.3-codex|api.openai.com|400000|128000|1|1.75|14|0.175|GPT-5.3 Codex
gpt-5.4|api.openai.com|272000|128000|1|2.5|15|0.25|GPT-5.4
gpt-5.4-mini|api.openai.com|400000|128000|1|0.75|4.5|0.075|GPT-5.4 mini
gpt-5.4-nano|api.openai.com|400000|128000|1|0.2|1.25|0.02|GPT-5.4 nano
gpt-5.4-pro|api.openai.com|1050000|128000|1|30|180|0|GPT-5.4 Pro
gpt-5.5|api.openai.com|272000|128000|1|5|30|0.5|GPT-5.5
gpt-5.5-pro|api.openai.com|1050000|128000|1|30|180|0|GPT-5.5 Pro
gpt-5.6-cyber|api.openai.com|400000|128000|1|12.5|75|1.25|GPT-5.6 Cyber
gpt-5.6-luna|api.openai.com|272000|128000|1|0.2|1.2|0.02|GPT-5.6 Luna
gpt-5.6-sol|api.openai.com|272000|128000|1|4|20|0.4|GPT-5.6 Sol
gpt-5.6-terra|api.openai.com|272000|128000|1|2|12|0.2|GPT-5.6 Terra
gpt-6-astra|api.openai.com|272000|128000|1|10|50|1|GPT-6 Astra
gpt-6-astra-healthcare|api.openai.com|1050000|128000|1|10|50|1|GPT-6 Astra Healthcare
gpt-6-cyber|api.openai.com|1050000|128000|1|20|100|2|GPT-6 Cyber
gpt-6-luna|api.openai.com|272000|128000|1|0.1|0.5|0.01|GPT-6 Luna
gpt-6-luna-healthcare|api.openai.com|1050000|128000|1|0.1|0.5|0.01|GPT-6 Luna Healthcare
gpt-6-sol|api.openai.com|272000|128000|1|2|10|0.2|GPT-6 Sol
gpt-6.1-sol|api.openai.com|272000|128000|1|2|10|0.1|GPT-6.1 Sol
gpt-6.1-sol-healthcare|api.openai.com|1050000|128000|1|2|10|0.1|GPT-6.1 Sol Healthcare
gpt-6.1-terra|api.openai.com|272000|128000|1|1|5|0.05|GPT-6.1 Terra
gpt-6.1-terra-healthcare|api.openai.com|1050000|128000|1|1|5|0.05|GPT-6.1 Terra Healthcare
gpt-6.2-astra|api.openai.com|272000|128000|1|8|40|0.4|GPT-6.2 Astra
gpt-6.2-astra-healthcare|api.openai.com|1050000|128000|1|8|40|0.4|GPT-6.2 Astra Healthcare
gpt-6.2-sol|api.openai.com|272000|128000|1|2|10|0.1|GPT-6.2 Sol
gpt-6.2-sol-healthcare|api.openai.com|1050000|128000|1|2|10|0.1|GPT-6.2 Sol Healthcare
gpt-6.3-astra|api.openai.com|272000|128000|1|8|40|0.4|GPT-6.3 Astra
gpt-6.3-astra-healthcare|api.openai.com|1050000|128000|1|8|40|0.4|GPT-6.3 Astra Healthcare
gpt-daybreak-blue-latest|api.openai.com|1050000|128000|1|5|30|0.5|Daybreak Blue
gpt-daybreak-red-latest|api.openai.com|400000|128000|1|12.5|75|1.25|Daybreak Red
claude-fable-5|api.anthropic.com|1000000|128000|1|10|50|1|Claude Fable 5
claude-fable-5-1|api.anthropic.com|1000000|128000|1|10|50|0.25|Claude Fable 5.1
claude-fable-5-2|api.anthropic.com|1000000|128000|1|8|40|0.2|Claude Fable 5.2
claude-haiku-4-5|api.anthropic.com|200000|64000|1|1|5|0.1|Claude Haiku 4.5 (latest)
claude-haiku-4-5-20251001|api.anthropic.com|200000|64000|1|1|5|0.1|Claude Haiku 4.5
claude-haiku-5-5|api.anthropic.com|1000000|128000|1|0.1|0.5|0.01|Claude Haiku 5.5
claude-opus-4-5|api.anthropic.com|200000|64000|1|5|25|0.5|Claude Opus 4.5 (latest)
claude-opus-4-5-20251101|api.anthropic.com|200000|64000|1|5|25|0.5|Claude Opus 4.5
claude-opus-4-6|api.anthropic.com|1000000|128000|1|5|25|0.5|Claude Opus 4.6
claude-opus-4-7|api.anthropic.com|1000000|128000|1|5|25|0.5|Claude Opus 4.7
claude-opus-4-8|api.anthropic.com|1000000|128000|1|5|25|0.5|Claude Opus 4.8
claude-opus-5|api.anthropic.com|1000000|128000|1|5|25|0.5|Claude Opus 5
claude-opus-5-5|api.anthropic.com|1000000|128000|1|4|20|0.2|Claude Opus 5.5
claude-opus-5-6|api.anthropic.com|1000000|128000|1|4|20|0.2|Claude Opus 5.6
claude-sonnet-4-6|api.anthropic.com|1000000|128000|1|3|15|0.3|Claude Sonnet 4.6
claude-sonnet-5|api.anthropic.com|1000000|128000|1|2|10|0.2|Claude Sonnet 5
claude-sonnet-5-5|api.anthropic.com|1000000|128000|1|2|10|0.1|Claude Sonnet 5.5
claude-sonnet-5-6|api.anthropic.com|1000000|128000|1|2|10|0.1|Claude Sonnet 5.6
deep-research-max-preview-04-2026|generativelanguage.googleapis.com|1048576|65536|1|2|12|0.2|Deep Research Max Preview (Apr-21-2026)
deep-research-preview-04-2026|generativelanguage.googleapis.com|1048576|65536|1|2|12|0.2|Deep Research Preview (Apr-21-2026)
gemini-2.5-flash|generativelanguage.googleapis.com|1048576|65536|1|0.3|2.5|0.03|Gemini 2.5 Flash
gemini-2.5-flash-lite|generativelanguage.googleapis.com|1048576|65536|1|0.1|0.4|0.01|Gemini 2.5 Flash-Lite
gemini-2.5-pro|generativelanguage.googleapis.com|1048576|65536|1|1.5|7.5|0.15|Gemini 2.5 Pro
gemini-3-flash-preview|generativelanguage.googleapis.com|1048576|65536|1|0.5|3|0.05|Gemini 3 Flash Preview
gemini-3.1-flash-lite|generativelanguage.googleapis.com|1048576|65536|1|0.25|1.5|0.025|Gemini 3.1 Flash Lite
gemini-3.1-pro-preview|generativelanguage.googleapis.com|1048576|65536|1|2|12|0.2|Gemini 3.1 Pro Preview
gemini-3.1-pro-preview-customtools|generativelanguage.googleapis.com|1048576|65536|1|2|12|0.2|Gemini 3.1 Pro Preview Custom Tools
gemini-3.5-flash|generativelanguage.googleapis.com|1048576|65536|1|1.5|9|0.15|Gemini 3.5 Flash
gemini-3.5-flash-lite|generativelanguage.googleapis.com|1048576|65536|1|0.3|2.5|0.03|Gemini 3.5 Flash Lite
gemini-3.6-flash|generativelanguage.googleapis.com|1048576|65536|1|1.5|7.5|0.15|Gemini 3.6 Flash
gemini-3.7-flash|generativelanguage.googleapis.com|1048576|65536|1|1.5|7.5|0.15|Gemini 3.7 Flash
gemini-3.8-flash|generativelanguage.googleapis.com|1048576|65536|1|1.5|7.5|0.15|Gemini 3.8 Flash
gemini-4-argon|generativelanguage.googleapis.com|1048576|32768|1|4|20|0.2|Gemini 4 Argon
gemini-4-carbon|generativelanguage.googleapis.com|1048576|32768|1|4|20|0.2|Gemini 4 Carbon
gemini-4-hydrogen|generativelanguage.googleapis.com|1048576|65536|1|1.5|7.5|0.075|Gemini 4 Hydrogen
gemini-4-neon|generativelanguage.googleapis.com|1048576|65536|1|3|15|0.15|Gemini 4 Neon
gemini-flash-latest|generativelanguage.googleapis.com|1048576|65536|1|1.5|7.5|0.15|Gemini Flash Latest
gemini-flash-lite-latest|generativelanguage.googleapis.com|1048576|65536|1|0.3|2.5|0.03|Gemini Flash-Lite Latest
gemini-helium|generativelanguage.googleapis.com|1048576|65536|1|1.5|7.5|0.075|Gemini Helium
gemini-pro-latest|generativelanguage.googleapis.com|1048576|65536|1|2|12|0.2|Gemini Pro Latest
gemini-robotics-er-2-preview|generativelanguage.googleapis.com|131072|65536|1|2|10|0.2|Gemini Robotics-ER 2 Preview
gemma-4-26b-a4b-it|generativelanguage.googleapis.com|262144|32768|1|0|0|0|Gemma 4 26B A4B IT
gemma-4-31b-it|generativelanguage.googleapis.com|262144|32768|1|0|0|0|Gemma 4 31B IT
deepseek-flash|api.deepseek.com|1000000|384000|1|0.3|1.2|0.006|DeepSeek V4.1 Flash
deepseek-v4-pro|api.deepseek.com|1000000|384000|0|1.32|3.96|0.044|DeepSeek V4 Pro
kimi-k2.6|api.moonshot.ai|262144|262144|1|0.95|4|0.16|Kimi K2.6
kimi-k2.7-code|api.moonshot.ai|262144|262144|1|0.95|4|0.19|Kimi K2.7 Code
kimi-k2.7-code-highspeed|api.moonshot.ai|262144|262144|1|1.9|8|0.38|Kimi K2.7 Code HighSpeed
kimi-k3|api.moonshot.ai|1048576|1048576|1|3|15|0.3|Kimi K3
kimi-k3.1-pro|api.moonshot.ai|1048576|1048576|1|2|10|0.2|Kimi K3.1 Pro
kimi-k3.1-pro-highspeed|api.moonshot.ai|1048576|1048576|1|4|20|0.2|Kimi K3.1 Pro Highspeed
kimi-k2.6|api.moonshot.cn|262144|262144|1|0.9711|4.0337|0.1643|Kimi K2.6
kimi-k2.7-code|api.moonshot.cn|262144|262144|1|0.9711|4.0337|0.1942|Kimi K2.7 Code
kimi-k2.7-code-highspeed|api.moonshot.cn|262144|262144|1|1.9421|8.0673|0.3884|Kimi K2.7 Code HighSpeed
kimi-k3|api.moonshot.cn|1048576|1048576|1|3|15|0.3|Kimi K3
kimi-k3.1-pro|api.moonshot.cn|1048576|1048576|1|1.9437|10.1671|0.1944|Kimi K3.1 Pro
kimi-k3.1-pro-highspeed|api.moonshot.cn|1048576|1048576|1|3.8874|20.3342|0.1944|Kimi K3.1 Pro Highspeed
codestral-2508|api.mistral.ai|256000|8192|0|0.3|0.9|0.03|Codestral 25.08
codestral-latest|api.mistral.ai|256000|4096|0|0.3|0.9|0.03|Codestral (latest)
deepseek-v4-1-flash-1017|api.mistral.ai|1048576|128000|1|0.3|1.2|0.007|DeepSeek V4.1 Flash 1017
magistral-medium-latest|api.mistral.ai|262144|262144|1|1.5|7.5|0.15|Magistral Medium (latest)
ministral-14b-2512|api.mistral.ai|262144|262144|1|0.2|0.2|0.02|Ministral 3 14B
ministral-14b-latest|api.mistral.ai|262144|262144|1|0.2|0.2|0.02|Ministral 3 14B (latest)
ministral-3b-2512|api.mistral.ai|131072|131072|1|0.1|0.1|0.01|Ministral 3 3B
ministral-3b-latest|api.mistral.ai|131072|131072|1|0.1|0.1|0.01|Ministral 3 3B (latest)
ministral-8b-2512|api.mistral.ai|262144|262144|1|0.15|0.15|0.015|Ministral 3 8B
ministral-8b-latest|api.mistral.ai|262144|262144|1|0.15|0.15|0.015|Ministral 3 8B (latest)
mistral-5-flash|api.mistral.ai|1048576|256000|1|0.21|0.6|0.025|Mistral 5 Flash
mistral-5-nano|api.mistral.ai|1048576|256000|1|0.105|0.3|0.0125|Mistral 5 Nano
mistral-large-2512|api.mistral.ai|262144|262144|1|0.5|1.5|0.05|Mistral Large 3
mistral-large-4|api.mistral.ai|1048576|262144|1|0.7|2.1|0.07|Mistral Large 4
mistral-large-latest|api.mistral.ai|1048576|262144|1|0.7|2.1|0.07|Mistral Large (latest)
mistral-medium-2604|api.mistral.ai|262144|262144|1|1.5|7.5|0.15|Mistral Medium 3.5
mistral-medium-latest|api.mistral.ai|262144|262144|1|1.5|7.5|0.15|Mistral Medium (latest)
mistral-small-2603|api.mistral.ai|262144|256000|1|0.15|0.6|0.015|Mistral Small 4
mistral-small-latest|api.mistral.ai|262144|256000|1|0.15|0.6|0.015|Mistral Small (latest)
voxtral-small-2507|api.mistral.ai|32768|32000|0|0.1|0.3|0.01|Voxtral Small
voxtral-small-latest|api.mistral.ai|32768|32000|0|0.1|0.3|0.01|Voxtral Small (latest)
zai-glm-5-3|api.mistral.ai|1048576|131072|0|1.4|4.4|0.14|GLM-5.3
zai-glm-5-3-flash|api.mistral.ai|1048576|131072|1|0.15|0.5|0.03|GLM-5.3-Flash
zai-glm-5-4|api.mistral.ai|1048576|128000|1|1.4|4.4|0.18|GLM-5.4
grok-4.3|api.x.ai|1000000|30000|1|1.25|2.5|0.2|Grok 4.3
grok-4.5|api.x.ai|500000|500000|1|2|6|0.3|Grok 4.5
grok-4.6|api.x.ai|500000|500000|1|2|6|0.5|Grok 4.6
grok-4.7|api.x.ai|500000|500000|1|2|6|0.5|Grok 4.7
deepseek-flash|api.minimax.io|1000000|393216|1|0.15|0.6|0.003|DeepSeek V4.1 Flash 1214
minimax-m2.7|api.minimax.io|204800|131072|0|0.3|1.2|0.06|MiniMax-M2.7
minimax-m2.7-highspeed|api.minimax.io|204800|131072|0|0.6|2.4|0.06|MiniMax-M2.7-highspeed
minimax-m3|api.minimax.io|1000000|524288|1|0.3|1.2|0.06|MiniMax-M3
minimax-m3.1-flash|api.minimax.io|1000000|524288|1|0.15|0.6|0.015|MiniMax-M3.1-Flash
minimax-m4|api.minimax.io|1000000|262144|1|0.8|3.1|0.05|MiniMax-M4
minimax-m4-highspeed|api.minimax.io|1000000|262144|1|1.6|6.2|0.1|MiniMax-M4-Highspeed
deepseek-flash|api.minimaxi.com|1000000|393216|1|0.1498|0.5993|0.003|DeepSeek V4.1 Flash 1214
minimax-m2.7|api.minimaxi.com|204800|131072|0|0.3137|1.2549|0.0627|MiniMax-M2.7
minimax-m2.7-highspeed|api.minimaxi.com|204800|131072|0|0.6275|2.5098|0.0627|MiniMax-M2.7-highspeed
minimax-m3|api.minimaxi.com|1000000|524288|1|0.3137|1.2549|0.0627|MiniMax-M3
minimax-m3.1-flash|api.minimaxi.com|1000000|524288|1|0.1494|0.5976|0.0149|MiniMax-M3.1-Flash
minimax-m4|api.minimaxi.com|1000000|262144|1|0.7491|2.9963|0.0449|MiniMax-M4
minimax-m4-highspeed|api.minimaxi.com|1000000|262144|1|1.4981|5.9925|0.0899|MiniMax-M4-Highspeed
openai/gpt-oss-120b|api.groq.com|131072|65536|0|0.33|0.71|0.17|GPT OSS 120B
openai/gpt-oss-20b|api.groq.com|131072|65536|0|0.17|0.36|0.09|GPT OSS 20B
openai/gpt-oss-safeguard-20b|api.groq.com|131072|65536|0|0.17|0.36|0.09|Safety GPT OSS 20B
qwen/qwen3.8-27b|api.groq.com|131072|16384|1|0.8|4|0|Qwen3.8 27B
gpt-oss-120b|api.cerebras.ai|131072|40960|0|0.35|0.75|0.35|GPT OSS 120B
inkling-2-small|api.cerebras.ai|262144|40960|1|0.19|1.5|0.19|Inkling 2 Small
qwen-3.8-27b|api.cerebras.ai|131072|40960|1|0.99|1.49|0.99|Qwen3.8 27B
deepseek-ai/deepseek-v4.1-flash|api.together.ai|1048576|384000|1|0.3|1.2|0.006|DeepSeek V4.1 Flash
deepseek-ai/deepseek-v4.1-flash-1017|api.together.ai|1048576|384000|1|0.3|1.2|0.006|DeepSeek V4.1 Flash 1017
deepseek-ai/deepseek-v4.1-flash-1017-fast|api.together.ai|1048576|384000|1|0.6|2.4|0.012|DeepSeek V4.1 Flash 1017 Fast
deepseek-ai/deepseek-v4.1-flash-1017-spot|api.together.ai|1048576|384000|1|0.2|0.8|0.004|DeepSeek V4.1 Flash 1017 Spot
deepseek-ai/deepseek-v4.1-flash-1214|api.together.ai|1048576|384000|1|0.24|0.96|0.0048|DeepSeek V4.1 Flash 1214
deepseek-ai/deepseek-v4.1-flash-1214-fast|api.together.ai|1048576|384000|1|0.48|1.92|0.0096|DeepSeek V4.1 Flash 1214 Fast
deepseek-ai/deepseek-v4.1-flash-1214-spot|api.together.ai|1048576|384000|1|0.06|0.24|0.0012|DeepSeek V4.1 Flash 1214 Spot
elorian-labs/glimpse-1.0|api.together.ai|262144|256000|1|0.6|3|0.06|Glimpse 1.0
meta-models/muse-glimmer-30b|api.together.ai|131072|131072|1|0.35|1.5|0.04|Muse Glimmer 30B
meta-models/muse-spark-open-816b-a42b|api.together.ai|1048576|131072|1|1.25|4.25|0.15|Muse Spark Open
minimaxai/minimax-m3.1-flash|api.together.ai|1048576|524288|1|0.15|0.6|0.015|MiniMax-M3.1-Flash
moonshotai/kimi-k3|api.together.ai|1048576|1048576|1|3|15|0.3|Kimi K3
moonshotai/kimi-k3.1-pro|api.together.ai|1048576|1048576|1|2|10|0.2|Kimi K3.1 Pro
nvidia/nvidia-nemotron-3.5-super-vl|api.together.ai|262144|262144|1|0.15|0.5|0.02|Nemotron 3.5 Super VL 120B A12B
qwen/qwen3.5-9b|api.together.ai|262144|65536|1|0.17|0.25|0|Qwen3.5 9B
ricursive-ai/ripple-65b-preview|api.together.ai|131072|131072|0|0.2|0.6|0.02|Ripple 65B Preview
stepfun-ai/step-5|api.together.ai|1048576|65536|1|1|2.7|0.1|Step 5
tencent/hy4|api.together.ai|1048576|65536|1|0.834|2.501|0.042|Hy4
thinkingmachines/inkling-2-small|api.together.ai|1048576|262144|1|0.3|1|0.03|Inkling 2 Small
zai-org/glm-5.2|api.together.ai|1048575|164000|0|1.4|4.4|0.26|GLM-5.2
zai-org/glm-5.3|api.together.ai|1048575|262144|0|1.26|3.96|0.234|GLM-5.3
zai-org/glm-5.3-flash|api.together.ai|1048575|400000|1|0.15|0.5|0.03|GLM-5.3-Flash
~anthropic/claude-fable-latest|openrouter.ai|1000000|128000|1|8|40|0.2|Anthropic: Claude Fable Latest
~anthropic/claude-haiku-latest|openrouter.ai|1000000|128000|1|0.1|0.5|0.01|Anthropic: Claude Haiku Latest
~anthropic/claude-opus-latest|openrouter.ai|1000000|128000|1|4|20|0.2|Anthropic: Claude Opus Latest
~anthropic/claude-sonnet-latest|openrouter.ai|1000000|128000|1|2|10|0.1|Anthropic: Claude Sonnet Latest
anthropic/claude-fable-5|openrouter.ai|1000000|128000|1|10|50|1|Anthropic: Claude Fable 5
anthropic/claude-fable-5.1|openrouter.ai|1000000|128000|1|10|50|0.25|Anthropic: Claude Fable 5.1
anthropic/claude-fable-5.2|openrouter.ai|1000000|128000|1|8|40|0.2|Anthropic: Claude Fable 5.2
anthropic/claude-haiku-4.5|openrouter.ai|200000|64000|1|1|5|0.1|Anthropic: Claude Haiku 4.5
anthropic/claude-haiku-5.5|openrouter.ai|1000000|128000|1|0.1|0.5|0.01|Anthropic: Claude Haiku 5.5
anthropic/claude-mythos-5|openrouter.ai|1000000|128000|1|10|50|1|Anthropic: Claude Mythos 5
anthropic/claude-mythos-5.1|openrouter.ai|1000000|128000|1|10|50|0.25|Anthropic: Claude Mythos 5.1
anthropic/claude-mythos-5.2|openrouter.ai|1000000|128000|1|8|40|0.2|Anthropic: Claude Mythos 5.2
anthropic/claude-opus-4.1|openrouter.ai|200000|32000|1|15|75|1.5|Anthropic: Claude Opus 4.1
anthropic/claude-opus-4.5|openrouter.ai|200000|64000|1|5|25|0.5|Anthropic: Claude Opus 4.5
anthropic/claude-opus-4.6|openrouter.ai|1000000|128000|1|5|25|0.5|Anthropic: Claude Opus 4.6
anthropic/claude-opus-4.7|openrouter.ai|1000000|128000|1|5|25|0.5|Anthropic: Claude Opus 4.7
anthropic/claude-opus-4.8|openrouter.ai|1000000|128000|1|5|25|0.5|Anthropic: Claude Opus 4.8
anthropic/claude-opus-5|openrouter.ai|1000000|128000|1|5|25|0.5|Anthropic: Claude Opus 5
anthropic/claude-opus-5.5|openrouter.ai|1000000|128000|1|4|20|0.2|Anthropic: Claude Opus 5.5
anthropic/claude-opus-5.6|openrouter.ai|1000000|128000|1|4|20|0.2|Anthropic: Claude Opus 5.6
anthropic/claude-sonnet-4.5|openrouter.ai|1000000|64000|1|3|15|0.3|Anthropic: Claude Sonnet 4.5
anthropic/claude-sonnet-4.6|openrouter.ai|1000000|128000|1|3|15|0.3|Anthropic: Claude Sonnet 4.6
anthropic/claude-sonnet-5|openrouter.ai|1000000|128000|1|2|10|0.2|Anthropic: Claude Sonnet 5
anthropic/claude-sonnet-5.5|openrouter.ai|1000000|128000|1|2|10|0.1|Anthropic: Claude Sonnet 5.5
anthropic/claude-sonnet-5.6|openrouter.ai|1000000|128000|1|2|10|0.1|Anthropic: Claude Sonnet 5.6
~deepseek/deepseek-flash-latest|openrouter.ai|1048576|943718|1|0.034|0.6|0.0165|DeepSeek: DeepSeek Flash Latest
~deepseek/deepseek-flash-latest:tee|openrouter.ai|1048576|393216|1|0.55|1.4|0.077|DeepSeek: DeepSeek Flash Latest (TEE)
~deepseek/deepseek-pro-latest|openrouter.ai|1048576|393216|0|0.66|1.98|0.022|DeepSeek: DeepSeek Pro Latest
~deepseek/deepseek-v4-flash-latest|openrouter.ai|1048576|384000|0|0.06|0.18|0.015|DeepSeek: DeepSeek V4 Flash Latest
~google/gemini-carbon-latest|openrouter.ai|1048576|943718|1|4|20|0.2|Google: Gemini Carbon Latest
~google/gemini-flash-latest|openrouter.ai|1048576|65536|1|1.5|7.5|0.075|Google: Gemini Flash Latest
~google/gemini-helium-latest|openrouter.ai|1048576|65536|1|1.5|7.5|0.075|Google: Gemini Helium Latest
~google/gemini-neon-latest|openrouter.ai|1048576|943718|1|3|15|0.15|Google: Gemini Neon Latest
~google/gemini-pro-latest|openrouter.ai|1048576|943718|1|4|20|0.2|Google: Gemini Pro Latest
~moonshotai/kimi-latest|openrouter.ai|1048576|131072|1|0.192|15.9|0.182|MoonshotAI: Kimi Latest
~moonshotai/kimi-latest:tee|openrouter.ai|1048576|65535|1|1.85|9.5|0.140045|MoonshotAI: Kimi Latest (TEE)
~moonshotai/kimi-pro-latest|openrouter.ai|1048576|943718|1|0.2298|8.991|0.17205|MoonshotAI: Kimi Pro Latest
~moonshotai/kimi-pro-latest:tee|openrouter.ai|1048576|943718|1|4|20|0.4|MoonshotAI: Kimi Pro Latest (TEE)
~openai/gpt-astra-latest|openrouter.ai|1050000|128000|1|8|40|0.4|OpenAI: GPT Astra Latest
~openai/gpt-luna-latest|openrouter.ai|1050000|128000|1|0.1|0.5|0.01|OpenAI: GPT Luna Latest
~openai/gpt-mini-latest|openrouter.ai|400000|128000|1|0.75|4.5|0.075|OpenAI: GPT Mini Latest
~openai/gpt-sol-latest|openrouter.ai|1050000|128000|1|2|10|0.1|OpenAI: GPT Sol Latest
~openai/gpt-terra-latest|openrouter.ai|1050000|128000|1|1|5|0.05|OpenAI: GPT Terra Latest
~recursive/flint-latest:free|openrouter.ai|262144|235929|0|0|0|0|Recursive: Flint Latest (free)
~x-ai/grok-latest|openrouter.ai|500000|450000|1|2|6|0.5|xAI: Grok Latest
~z-ai/glm-flash-latest|openrouter.ai|1048576|943718|1|0.042|0.184|0.041|Z.ai: GLM Flash Latest
~z-ai/glm-flash-latest:tee|openrouter.ai|1048576|943718|1|0.08|0.5|0.012|Z.ai: GLM Flash Latest (TEE)
~z-ai/glm-latest|openrouter.ai|1048576|943718|1|1.4|4.4|0.26|Z.ai: GLM Latest
~z-ai/glm-latest:free|openrouter.ai|1048576|943718|0|0|0|0|Z.ai: GLM Latest (free)
~z-ai/glm-latest:tee|openrouter.ai|1048576|943718|0|1.8|5.75|0.45|Z.ai: GLM Latest (TEE)
aion-labs/aion-2.0|openrouter.ai|131072|32768|0|0.8|1.6|0.2|AionLabs: Aion-2.0
aion-labs/aion-3.0|openrouter.ai|131072|32768|0|3|6|0.75|AionLabs: Aion-3.0
aion-labs/aion-3.0-mini|openrouter.ai|131072|32768|0|0.7|1.4|0.18|AionLabs: Aion-3.0-Mini
aion-labs/aion-3.5|openrouter.ai|262144|32768|0|3|6|0.75|AionLabs: Aion 3.5
aion-labs/aion-3.5-mini|openrouter.ai|262144|32768|0|0.7|1.4|0.18|AionLabs: Aion 3.5 Mini
amazon/ergo-1.0|openrouter.ai|1048568|131072|0|1|3|0.03|Amazon Ergo
amazon/ergo-1.0:batch|openrouter.ai|1048576|131072|0|0.5|1.5|0.015|Amazon Ergo (batch)
amazon/ergo-1.0:tee|openrouter.ai|1048576|131072|0|0.85|2.65|0.028475|Amazon Ergo (TEE)
amazon/nova-2-lite-v1|openrouter.ai|1000000|65535|1|0.33|2.75|0|Amazon: Nova 2 Lite
amazon/nova-lite-v1|openrouter.ai|300000|5120|1|0.06|0.24|0|Amazon: Nova Lite 1.0
amazon/nova-micro-v1|openrouter.ai|128000|5120|0|0.035|0.14|0|Amazon: Nova Micro 1.0
amazon/nova-pro-v1|openrouter.ai|300000|5120|1|0.8|3.2|0|Amazon: Nova Pro 1.0
anthropic/claude-fable-5:batch|openrouter.ai|1000000|128000|1|5|25|0.5|Anthropic: Claude Fable 5 (batch)
anthropic/claude-fable-5.1:batch|openrouter.ai|1000000|128000|1|5|25|0.125|Anthropic: Claude Fable 5.1 (batch)
anthropic/claude-fable-5.2:batch|openrouter.ai|1000000|128000|1|4|20|0.1|Anthropic: Claude Fable 5.2 (batch)
anthropic/claude-haiku-4.5:batch|openrouter.ai|200000|64000|1|0.5|2.5|0.05|Anthropic: Claude Haiku 4.5 (batch)
anthropic/claude-haiku-5.5:batch|openrouter.ai|1000000|128000|1|0.05|0.25|0.005|Anthropic: Claude Haiku 5.5 (batch)
anthropic/claude-opus-4.1:batch|openrouter.ai|200000|32000|1|7.5|37.5|0.75|Anthropic: Claude Opus 4.1 (batch)
anthropic/claude-opus-4.5:batch|openrouter.ai|200000|64000|1|2.5|12.5|0.25|Anthropic: Claude Opus 4.5 (batch)
anthropic/claude-opus-4.6:batch|openrouter.ai|1000000|128000|1|2.5|12.5|0.25|Anthropic: Claude Opus 4.6 (batch)
anthropic/claude-opus-4.7:batch|openrouter.ai|1000000|128000|1|2.5|12.5|0.25|Anthropic: Claude Opus 4.7 (batch)
anthropic/claude-opus-4.8:batch|openrouter.ai|1000000|128000|1|2.5|12.5|0.25|Anthropic: Claude Opus 4.8 (batch)
anthropic/claude-opus-5:batch|openrouter.ai|1000000|128000|1|2.5|12.5|0.25|Anthropic: Claude Opus 5 (batch)
anthropic/claude-opus-5.5:batch|openrouter.ai|1000000|128000|1|2|10|0.1|Anthropic: Claude Opus 5.5 (batch)
anthropic/claude-sonnet-4.6:batch|openrouter.ai|1000000|128000|1|1.5|7.5|0.15|Anthropic: Claude Sonnet 4.6 (batch)
anthropic/claude-sonnet-5:batch|openrouter.ai|1000000|128000|1|1|5|0.1|Anthropic: Claude Sonnet 5 (batch)
anthropic/claude-sonnet-5.5:batch|openrouter.ai|1000000|128000|1|1|5|0.05|Anthropic: Claude Sonnet 5.5 (batch)
auto|openrouter.ai|2000000|30000|1|0|0|0|Auto
baidu/ernie-5.5-flash-preview|openrouter.ai|1024000|921600|0|0.28|1.13|0.028|Baidu: ERNIE-5.5-Flash-Preview
baidu/ernie-light-dt-1.0-intl|openrouter.ai|1024000|131072|0|1.13|3.94|0.113|Baidu: ERNIE-Light-DT-1.0
bytedance-seed/seed-2-1-turbo|openrouter.ai|262144|235929|1|0.5|2.5|0|ByteDance Seed: Seed 2.1 Turbo
bytedance-seed/seed-2.0-lite|openrouter.ai|262144|131072|1|0.25|2|0|ByteDance Seed: Seed-2.0-Lite
bytedance-seed/seed-2.0-mini|openrouter.ai|262144|131072|1|0.1|0.4|0|ByteDance Seed: Seed-2.0-Mini
cohere/command-a|openrouter.ai|256000|8192|0|2.5|10|0|Cohere: Command A
cohere/command-a-plus|openrouter.ai|192000|64000|1|0.3|1.5|0.15|Cohere: Command A+
cohere/command-r-08-2024|openrouter.ai|128000|4000|0|0.15|0.6|0|Cohere: Command R (08-2024)
cohere/command-r-plus-08-2024|openrouter.ai|128000|4000|0|2.5|10|0|Cohere: Command R+ (08-2024)
cohere/command-r7b-12-2024|openrouter.ai|128000|4000|0|0.0375|0.15|0|Cohere: Command R7B (12-2024)
deepseek/deepseek-chat|openrouter.ai|128000|16000|0|0.2574|1.0287|0|DeepSeek: DeepSeek V3
deepseek/deepseek-chat-v3-0324|openrouter.ai|163840|147456|0|0.25|1|0|DeepSeek: DeepSeek V3 0324
deepseek/deepseek-chat-v3.1|openrouter.ai|163840|147456|0|0.25|0.95|0.13|DeepSeek: DeepSeek V3.1
deepseek/deepseek-r1-0528|openrouter.ai|163840|32768|0|0.5|2.15|0.35|DeepSeek: R1 0528
deepseek/deepseek-v3.1-terminus|openrouter.ai|163840|147456|0|0.27|1|0|DeepSeek: DeepSeek V3.1 Terminus
deepseek/deepseek-v3.2|openrouter.ai|163840|147456|0|0.26|0.38|0.13|DeepSeek: DeepSeek V3.2
deepseek/deepseek-v3.2-exp|openrouter.ai|163840|147456|0|0.27|0.41|0|DeepSeek: DeepSeek V3.2 Exp
deepseek/deepseek-v4-flash|openrouter.ai|1048576|393216|0|0.09|0.18|0.018|DeepSeek: DeepSeek V4 Flash 0423
deepseek/deepseek-v4-flash-0731|openrouter.ai|1048576|384000|0|0.06|0.18|0.015|DeepSeek: DeepSeek V4 Flash 0731
deepseek/deepseek-v4-flash-0731:batch|openrouter.ai|1048576|384000|0|0.048|0.144|0.012|DeepSeek: DeepSeek V4 Flash 0731 (batch)
deepseek/deepseek-v4-flash-vision-exp|openrouter.ai|1048576|262144|1|0.2156|0.6468|0.00686|DeepSeek: DeepSeek V4 Flash Vision Exp
deepseek/deepseek-v4-pro|openrouter.ai|1048576|393216|0|0.74374|1.5099|0.21|DeepSeek: DeepSeek V4 Pro 0423
deepseek/deepseek-v4-pro-0813|openrouter.ai|1048576|393216|0|0.66|1.98|0.022|DeepSeek: DeepSeek V4 Pro 0813
deepseek/deepseek-v4.1-flash|openrouter.ai|1048576|943718|1|0.13|0.59|0.002|DeepSeek: DeepSeek V4.1 Flash
deepseek/deepseek-v4.1-flash-1017|openrouter.ai|1048576|393216|1|0.098|0.294|0.00294|DeepSeek: DeepSeek V4.1 Flash 1017
deepseek/deepseek-v4.1-flash-1017:batch|openrouter.ai|1048576|943718|1|0.035|0.149|0.0029|DeepSeek: DeepSeek V4.1 Flash 1017 (batch)
deepseek/deepseek-v4.1-flash-1017:tee|openrouter.ai|1048576|943718|1|0.3|1.2|0.006|DeepSeek: DeepSeek V4.1 Flash 1017 (TEE)
deepseek/deepseek-v4.1-flash-1214|openrouter.ai|1048576|943718|1|0.034|0.6|0.0165|DeepSeek: DeepSeek V4.1 Flash 1214
deepseek/deepseek-v4.1-flash-1214:batch|openrouter.ai|1048576|943718|1|0.045|0.196|0.002|DeepSeek: DeepSeek V4.1 Flash 1214 (batch)
deepseek/deepseek-v4.1-flash-1214:tee|openrouter.ai|1048576|393216|1|0.55|1.4|0.077|DeepSeek: DeepSeek V4.1 Flash 1214 (TEE)
deepseek/deepseek-v4.1-flash:batch|openrouter.ai|1048576|384000|1|0.05|0.15|0.004|DeepSeek: DeepSeek V4.1 Flash (batch)
elorian/glimpse|openrouter.ai|262144|256000|1|0.6|3|0.06|Elorian: Glimpse
fireworks/ember-1|openrouter.ai|1048576|943718|1|3|15|0.3|Fireworks: Ember-1
google/gemini-2.5-flash-lite|openrouter.ai|1048576|65535|1|0.1|0.4|0.01|Google: Gemini 2.5 Flash Lite
google/gemini-2.5-pro-preview|openrouter.ai|1048576|65536|1|1.25|10|0.125|Google: Gemini 2.5 Pro Preview 06-05
google/gemini-3-flash-preview|openrouter.ai|1048576|65536|1|0.5|3|0.05|Google: Gemini 3 Flash Preview
google/gemini-3-flash-preview:batch|openrouter.ai|1048576|65536|1|0.25|1.5|0|Google: Gemini 3 Flash Preview (batch)
google/gemini-3-pro-image|openrouter.ai|65536|32768|1|2|12|0.2|Google: Nano Banana Pro (Gemini 3 Pro Image)
google/gemini-3.1-flash-lite|openrouter.ai|1048576|65536|1|0.25|1.5|0.025|Google: Gemini 3.1 Flash Lite
google/gemini-3.1-flash-lite-preview|openrouter.ai|1048576|65536|1|0.25|1.5|0.025|Google: Gemini 3.1 Flash Lite Preview
google/gemini-3.1-flash-lite:batch|openrouter.ai|1048576|65536|1|0.125|0.75|0.0125|Google: Gemini 3.1 Flash Lite (batch)
google/gemini-3.1-pro-preview|openrouter.ai|1048576|65536|1|2|12|0.2|Google: Gemini 3.1 Pro Preview
google/gemini-3.1-pro-preview-customtools|openrouter.ai|1048576|65536|1|2|12|0.2|Google: Gemini 3.1 Pro Preview Custom Tools
google/gemini-3.1-pro-preview:batch|openrouter.ai|1048576|65536|1|1|6|0|Google: Gemini 3.1 Pro Preview (batch)
google/gemini-3.5-flash|openrouter.ai|1048576|65536|1|1.5|9|0.15|Google: Gemini 3.5 Flash
google/gemini-3.5-flash-lite|openrouter.ai|1048576|65536|1|0.3|2.5|0.03|Google: Gemini 3.5 Flash Lite
google/gemini-3.5-flash-lite:batch|openrouter.ai|1048576|65536|1|0.15|1.25|0.015|Google: Gemini 3.5 Flash Lite (batch)
google/gemini-3.5-flash:batch|openrouter.ai|1048576|65536|1|0.75|4.5|0.075|Google: Gemini 3.5 Flash (batch)
google/gemini-3.6-flash|openrouter.ai|1048576|65536|1|0.75|3.75|0.075|Google: Gemini 3.6 Flash
google/gemini-3.6-flash:batch|openrouter.ai|1048576|65536|1|0.375|1.875|0.0375|Google: Gemini 3.6 Flash (batch)
google/gemini-3.7-flash|openrouter.ai|1048576|65536|1|0.75|3.75|0.075|Google: Gemini 3.7 Flash
google/gemini-3.7-flash:batch|openrouter.ai|1048576|65536|1|0.375|1.875|0.0375|Google: Gemini 3.7 Flash (batch)
google/gemini-3.8-flash|openrouter.ai|1048576|65536|1|0.825|4.125|0.0825|Google: Gemini 3.8 Flash
google/gemini-3.8-flash:batch|openrouter.ai|1048576|65536|1|0.375|1.875|0.0375|Google: Gemini 3.8 Flash (batch)
google/gemini-4-argon|openrouter.ai|1048576|943718|1|4|20|0.2|Google: Gemini 4 Argon
google/gemini-4-argon:batch|openrouter.ai|1048576|32768|1|2|10|0.1|Google: Gemini 4 Argon (batch)
google/gemini-4-carbon|openrouter.ai|1048576|943718|1|4|20|0.2|Google: Gemini 4 Carbon
google/gemini-4-carbon:batch|openrouter.ai|1048576|943718|1|2|10|0.1|Google: Gemini 4 Carbon (batch)
google/gemini-4-hydrogen|openrouter.ai|1048576|943718|1|1.5|7.5|0.075|Google: Gemini 4 Hydrogen
google/gemini-4-hydrogen:batch|openrouter.ai|1048576|943718|1|0.75|3.75|0.0375|Google: Gemini 4 Hydrogen (batch)
google/gemini-4-neon|openrouter.ai|1048576|943718|1|3|15|0.15|Google: Gemini 4 Neon
google/gemini-4-neon:batch|openrouter.ai|1048576|943718|1|1.5|7.5|0.075|Google: Gemini 4 Neon (batch)
google/gemini-helium|openrouter.ai|1048576|65536|1|1.5|7.5|0.075|Google: Gemini Helium
google/gemini-helium:batch|openrouter.ai|1048576|65536|1|0.75|3.75|0.0375|Google: Gemini Helium (batch)
google/gemini-nano-banana-2.1|openrouter.ai|65536|58982|1|1.5|7.5|0|Google: Nano Banana 2.1
google/gemini-nano-banana-2.1:batch|openrouter.ai|65536|58982|1|0.75|3.75|0.075|Google: Nano Banana 2.1 (batch)
google/gemini-nano-banana-3|openrouter.ai|131072|65536|1|1.5|7.5|0|Google: Nano Banana 3
google/gemma-3-12b-it|openrouter.ai|131072|16384|1|0.05|0.15|0|Google: Gemma 3 12B
google/gemma-3-27b-it|openrouter.ai|131072|16384|1|0.08|0.16|0|Google: Gemma 3 27B
google/gemma-4-26b-a4b-it|openrouter.ai|262144|235929|1|0.06375|0.19125|0.031875|Google: Gemma 4 26B A4B 
google/gemma-4-26b-a4b-it:free|openrouter.ai|262144|32768|1|0|0|0|Google: Gemma 4 26B A4B  (free)
google/gemma-4-26b-a4b-it:tee|openrouter.ai|262144|235929|1|0.032|0.117|0.00864|Google: Gemma 4 26B A4B  (TEE)
google/gemma-4-31b-it|openrouter.ai|262144|16384|1|0.2|0.4|0|Google: Gemma 4 31B
google/gemma-4-31b-it:free|openrouter.ai|262144|32768|1|0|0|0|Google: Gemma 4 31B (free)
google/gemma-4-31b-it:tee|openrouter.ai|262144|235929|1|0.096|0.296|0.05664|Google: Gemma 4 31B (TEE)
ibm-granite/granite-4.2-8b|openrouter.ai|131072|117964|0|0.06|0.15|0.015|IBM: Granite 4.2 8B
inclusionai/ling-3.0-flash|openrouter.ai|262144|32768|0|0.021|0.063|0.0042|inclusionAI: Ling 3.0 Flash
inclusionai/ling-3.1-flash|openrouter.ai|1048576|262144|0|0.075|0.225|0.015|inclusionAI: Ling 3.1 Flash
inclusionai/ling-3.2-air|openrouter.ai|262144|32768|1|0.5|1|0.05|inclusionAI: Ling 3.2 Air
inclusionai/ling-3.2-flash|openrouter.ai|262144|235929|1|0.3|0.9|0.06|inclusionAI: Ling 3.2 Flash
inclusionai/lingsante-3.1-air-vl|openrouter.ai|131072|32768|1|0.12|0.36|0.024|inclusionAI: LingSante 3.1 Air VL
kt/midm-k-3.0-pro|openrouter.ai|261795|235615|0|0.2|0.8|0.04|KT: Mi:dm K 3.0 Pro
liquid/lfm-2.5-24b-a2b|openrouter.ai|128000|8192|0|0.05|0.7|0.025|LiquidAI: LFM2.5-24B-A2B
liquid/lfm-3-1.7b|openrouter.ai|262144|8192|0|0.08|0.2|0.02|LiquidAI: LFM3-1.7B
liquid/lfm-3-1.7b:free|openrouter.ai|262144|8192|0|0|0|0|LiquidAI: LFM3-1.7B (free)
meta-llama/llama-3.1-70b-instruct|openrouter.ai|131072|8192|0|0.72|0.72|0|Meta: Llama 3.1 70B Instruct
meta-llama/llama-3.1-8b-instruct|openrouter.ai|131072|117964|0|0.05|0.08|0.025|Meta: Llama 3.1 8B Instruct
meta-llama/llama-3.3-70b-instruct|openrouter.ai|131072|32768|0|0.59|0.79|0.295|Meta: Llama 3.3 70B Instruct
meta-llama/llama-4-maverick|openrouter.ai|524288|32768|1|0.35|1|0.17|Meta: Llama 4 Maverick
meta-llama/llama-4-scout|openrouter.ai|327680|16384|1|0.1|0.3|0|Meta: Llama 4 Scout
meta/muse-ember|openrouter.ai|1048576|524288|1|0.1|0.5|0.004|Meta: Muse Ember
meta/muse-ember-1.1|openrouter.ai|1048576|943718|1|0.07|0.35|0.002|Meta: Muse Ember 1.1
meta/muse-glimmer-1.5|openrouter.ai|1048576|943718|1|0.3|1.2|0.04|Meta: Muse Glimmer 1.5
meta/muse-glimmer-30b|openrouter.ai|131072|16384|1|0.3|1.2|0.04|Meta: Muse Glimmer 30B
meta/muse-glimmer-30b:batch|openrouter.ai|131072|16384|1|0.24|0.96|0.032|Meta: Muse Glimmer 30B (batch)
meta/muse-spark-1.1|openrouter.ai|1048576|943718|1|1.25|4.25|0.15|Meta: Muse Spark 1.1
meta/muse-spark-1.2|openrouter.ai|1048576|943718|1|1.25|4.25|0.15|Meta: Muse Spark 1.2
meta/muse-spark-1.3|openrouter.ai|1048576|943718|1|1.25|4.25|0.15|Meta: Muse Spark 1.3
meta/muse-spark-open|openrouter.ai|1048576|943718|1|1.25|4.25|0.15|Meta: Muse Spark Open
meta/muse-wonder|openrouter.ai|1048576|943718|1|4|20|0.2|Meta: Muse Wonder
minimax/minimax-m2.5|openrouter.ai|65536|58982|0|0.3|1.2|0.06|MiniMax: MiniMax M2.5
minimax/minimax-m2.7|openrouter.ai|196608|131072|0|0.6|1.8|0|MiniMax: MiniMax M2.7
minimax/minimax-m3|openrouter.ai|524288|512000|1|0.3|1.2|0.06|MiniMax: MiniMax M3
minimax/minimax-m3:batch|openrouter.ai|524288|512000|1|0.224|0.88|0.0448|MiniMax: MiniMax M3 (batch)
minimax/minimax-m3.1-flash|openrouter.ai|1048576|524288|1|0.075|0.3|0.0075|MiniMax: MiniMax M3.1 Flash
minimax/minimax-m4|openrouter.ai|1048576|943718|1|0.8|3.1|0.05|MiniMax: MiniMax M4
mistralai/codestral-2508|openrouter.ai|256000|204800|0|0.3|0.9|0.03|Mistral: Codestral 2508
mistralai/codestral-2508:batch|openrouter.ai|256000|204800|0|0.15|0.45|0.015|Mistral: Codestral 2508 (batch)
mistralai/ministral-14b-2512|openrouter.ai|262144|209715|1|0.2|0.2|0.02|Mistral: Ministral 3 14B 2512
mistralai/ministral-3b-2512|openrouter.ai|131072|104857|1|0.1|0.1|0.01|Mistral: Ministral 3 3B 2512
mistralai/ministral-8b-2512|openrouter.ai|262144|209715|1|0.15|0.15|0.015|Mistral: Ministral 3 8B 2512
mistralai/ministral-8b-2512:batch|openrouter.ai|262144|209715|1|0.075|0.075|0.0075|Mistral: Ministral 3 8B 2512 (batch)
mistralai/mistral-5-flash|openrouter.ai|1048576|262144|1|0.084|0.24|0.01|Mistral: Mistral 5 Flash
mistralai/mistral-5-nano|openrouter.ai|1048576|262144|1|0.042|0.12|0.005|Mistral: Mistral 5 Nano
mistralai/mistral-large-2512|openrouter.ai|262144|209715|1|0.5|1.5|0.05|Mistral: Mistral Large 3 2512
mistralai/mistral-large-2512:batch|openrouter.ai|262144|209715|1|0.25|0.75|0.025|Mistral: Mistral Large 3 2512 (batch)
mistralai/mistral-large-4-0|openrouter.ai|1048576|262144|1|0.7|2.1|0.07|Mistral: Mistral Large 4
mistralai/mistral-medium-3-5|openrouter.ai|262144|209715|1|1.5|7.5|0|Mistral: Mistral Medium 3.5
mistralai/mistral-medium-3-5:batch|openrouter.ai|262144|209715|1|0.75|3.75|0|Mistral: Mistral Medium 3.5 (batch)
mistralai/mistral-nemo|openrouter.ai|131072|16384|0|0.029|0.03|0|Mistral: Mistral Nemo
mistralai/mistral-small-2603|openrouter.ai|262144|209715|1|0.15|0.6|0.015|Mistral: Mistral Small 4
mistralai/mistral-small-2603:batch|openrouter.ai|262144|209715|1|0.075|0.3|0.0075|Mistral: Mistral Small 4 (batch)
mistralai/mistral-small-3.1-24b-instruct|openrouter.ai|128000|102400|1|0.351|0.555|0|Mistral: Mistral Small 3.1 24B
mistralai/mistral-small-3.2-24b-instruct|openrouter.ai|128000|16384|1|0.075|0.2|0|Mistral: Mistral Small 3.2 24B
mistralai/voxtral-small-24b-2507|openrouter.ai|32768|26214|0|0.1|0.3|0.01|Mistral: Voxtral Small 24B 2507
moonshotai/kimi-k2.5|openrouter.ai|262144|4096|1|0.41|2.06|0.07|MoonshotAI: Kimi K2.5
moonshotai/kimi-k2.6|openrouter.ai|262144|235929|1|0.65|3.41|0.15|MoonshotAI: Kimi K2.6
moonshotai/kimi-k2.7-code|openrouter.ai|262144|235929|1|0.63|3.5|0.15|MoonshotAI: Kimi K2.7 Code
moonshotai/kimi-k3|openrouter.ai|1048576|131072|1|0.192|15.9|0.182|MoonshotAI: Kimi K3
moonshotai/kimi-k3:batch|openrouter.ai|1048576|16384|1|2.28|11.4|0.228|MoonshotAI: Kimi K3 (batch)
moonshotai/kimi-k3:tee|openrouter.ai|1048576|65535|1|1.85|9.5|0.140045|MoonshotAI: Kimi K3 (TEE)
moonshotai/kimi-k3.1-pro|openrouter.ai|1048576|131072|1|0.2298|8.991|0.17205|MoonshotAI: Kimi K3.1 Pro
moonshotai/kimi-k3.1-pro:batch|openrouter.ai|1048576|131072|1|0.372|5.583|0.1|MoonshotAI: Kimi K3.1 Pro (batch)
moonshotai/kimi-k3.1-pro:tee|openrouter.ai|1048576|131072|1|4|20|0.4|MoonshotAI: Kimi K3.1 Pro (TEE)
motif-technologies/motif-3|openrouter.ai|262144|235929|0|0.3|1.2|0.06|Motif Technologies: Motif 3
nex-agi/nex-ic|openrouter.ai|262144|235929|1|0.6|2.4|0.012|Nex AGI: Nex-IC
nvidia/nemotron-3-nano-30b-a3b|openrouter.ai|262144|235929|0|0.06|0.24|0.012|NVIDIA: Nemotron 3 Nano 30B A3B
nvidia/nemotron-3-nano-omni-30b-a3b-reasoning:free|openrouter.ai|256000|65536|1|0|0|0|NVIDIA: Nemotron 3 Nano Omni (free)
nvidia/nemotron-3-super-120b-a12b|openrouter.ai|262144|16384|0|0.075|0.4|0|NVIDIA: Nemotron 3 Super
nvidia/nemotron-3-ultra-550b-a55b|openrouter.ai|262144|235929|0|0.3|1.2|0.06|NVIDIA: Nemotron 3 Ultra
nvidia/nemotron-3-ultra-550b-a55b:free|openrouter.ai|1000000|65536|0|0|0|0|NVIDIA: Nemotron 3 Ultra (free)
nvidia/nemotron-3.5-lightning|openrouter.ai|262144|235929|0|0.025|0.1|0.005|NVIDIA: Nemotron 3.5 Lightning
nvidia/nemotron-3.5-lightning:free|openrouter.ai|1000000|65536|0|0|0|0|NVIDIA: Nemotron 3.5 Lightning (free)
nvidia/nemotron-3.5-super-vl|openrouter.ai|1048576|943718|1|0.15|0.47|0.02|NVIDIA: Nemotron 3.5 Super VL
nvidia/nemotron-3.5-super-vl:free|openrouter.ai|1000000|131072|1|0|0|0|NVIDIA: Nemotron 3.5 Super VL (free)
openai/gpt-4.1|openrouter.ai|1047576|32768|1|2|8|0.5|OpenAI: GPT-4.1
openai/gpt-4.1-mini|openrouter.ai|1047576|32768|1|0.4|1.6|0.1|OpenAI: GPT-4.1 Mini
openai/gpt-4.1-mini:batch|openrouter.ai|1047576|32768|1|0.2|0.8|0|OpenAI: GPT-4.1 Mini (batch)
openai/gpt-4.1-nano|openrouter.ai|1047576|942818|1|0.1|0.4|0.03|OpenAI: GPT-4.1 Nano
openai/gpt-4.1:batch|openrouter.ai|1047576|32768|1|1|4|0|OpenAI: GPT-4.1 (batch)
openai/gpt-4o|openrouter.ai|128000|16384|1|2.5|10|1.25|OpenAI: GPT-4o
openai/gpt-4o-2024-05-13|openrouter.ai|128000|4096|1|5|15|0|OpenAI: GPT-4o (2024-05-13)
openai/gpt-4o-2024-08-06|openrouter.ai|128000|16384|1|2.5|10|1.25|OpenAI: GPT-4o (2024-08-06)
openai/gpt-4o-2024-11-20|openrouter.ai|128000|16384|1|2.5|10|1.25|OpenAI: GPT-4o (2024-11-20)
openai/gpt-4o-mini|openrouter.ai|128000|16384|1|0.15|0.6|0.075|OpenAI: GPT-4o-mini
openai/gpt-4o-mini-2024-07-18|openrouter.ai|128000|16384|1|0.15|0.6|0.075|OpenAI: GPT-4o-mini (2024-07-18)
openai/gpt-4o-mini:batch|openrouter.ai|128000|16384|1|0.075|0.3|0|OpenAI: GPT-4o-mini (batch)
openai/gpt-4o:batch|openrouter.ai|128000|16384|1|1.25|5|0|OpenAI: GPT-4o (batch)
openai/gpt-5|openrouter.ai|400000|128000|1|1.25|10|0.125|OpenAI: GPT-5
openai/gpt-5-mini|openrouter.ai|400000|360000|1|0.25|2|0.03|OpenAI: GPT-5 Mini
openai/gpt-5-nano|openrouter.ai|400000|360000|1|0.05|0.4|0.01|OpenAI: GPT-5 Nano
openai/gpt-5.1|openrouter.ai|400000|128000|1|1.25|10|0.125|OpenAI: GPT-5.1
openai/gpt-5.1-codex|openrouter.ai|400000|128000|1|1.25|10|0.13|OpenAI: GPT-5.1-Codex
openai/gpt-5.1-codex-max|openrouter.ai|400000|128000|1|1.25|10|0.125|OpenAI: GPT-5.1-Codex-Max
openai/gpt-5.1-codex-mini|openrouter.ai|400000|128000|1|0.25|2|0.03|OpenAI: GPT-5.1-Codex-Mini
openai/gpt-5.1:batch|openrouter.ai|400000|128000|1|0.625|5|0.0625|OpenAI: GPT-5.1 (batch)
openai/gpt-5.2|openrouter.ai|400000|128000|1|1.75|14|0.175|OpenAI: GPT-5.2
openai/gpt-5.2-chat|openrouter.ai|128000|32000|1|1.75|14|0.175|OpenAI: GPT-5.2 Chat
openai/gpt-5.2-codex|openrouter.ai|400000|128000|1|1.75|14|0.175|OpenAI: GPT-5.2-Codex
openai/gpt-5.2-pro|openrouter.ai|400000|128000|1|21|168|0|OpenAI: GPT-5.2 Pro
openai/gpt-5.2-pro:batch|openrouter.ai|400000|128000|1|10.5|84|0|OpenAI: GPT-5.2 Pro (batch)
openai/gpt-5.2:batch|openrouter.ai|400000|128000|1|0.875|7|0.0875|OpenAI: GPT-5.2 (batch)
openai/gpt-5.3-codex|openrouter.ai|400000|128000|1|1.75|14|0.175|OpenAI: GPT-5.3-Codex
openai/gpt-5.4|openrouter.ai|1050000|128000|1|2.5|15|0.25|OpenAI: GPT-5.4
openai/gpt-5.4-mini|openrouter.ai|400000|128000|1|0.75|4.5|0.075|OpenAI: GPT-5.4 Mini
openai/gpt-5.4-mini:batch|openrouter.ai|400000|128000|1|0.375|2.25|0.0375|OpenAI: GPT-5.4 Mini (batch)
openai/gpt-5.4-nano|openrouter.ai|400000|128000|1|0.2|1.25|0.02|OpenAI: GPT-5.4 Nano
openai/gpt-5.4-nano:batch|openrouter.ai|400000|128000|1|0.1|0.625|0.01|OpenAI: GPT-5.4 Nano (batch)
openai/gpt-5.4-pro|openrouter.ai|1050000|128000|1|30|180|0|OpenAI: GPT-5.4 Pro
openai/gpt-5.4-pro:batch|openrouter.ai|1050000|128000|1|15|90|0|OpenAI: GPT-5.4 Pro (batch)
openai/gpt-5.4:batch|openrouter.ai|1050000|128000|1|1.25|7.5|0.125|OpenAI: GPT-5.4 (batch)
openai/gpt-5.5|openrouter.ai|1050000|128000|1|5|30|0.5|OpenAI: GPT-5.5
openai/gpt-5.5-pro|openrouter.ai|1050000|128000|1|30|180|0|OpenAI: GPT-5.5 Pro
openai/gpt-5.5-pro:batch|openrouter.ai|1050000|128000|1|15|90|0|OpenAI: GPT-5.5 Pro (batch)
openai/gpt-5.5:batch|openrouter.ai|1050000|128000|1|2.5|15|0.25|OpenAI: GPT-5.5 (batch)
openai/gpt-5.6-cyber|openrouter.ai|400000|128000|1|12.5|75|1.25|OpenAI: GPT-5.6 Cyber
openai/gpt-5.6-luna|openrouter.ai|1050000|128000|1|0.2|1.2|0.02|OpenAI: GPT-5.6 Luna
openai/gpt-5.6-luna-pro|openrouter.ai|1050000|128000|1|0.2|1.2|0.02|OpenAI: GPT-5.6 Luna Pro
openai/gpt-5.6-luna-pro:batch|openrouter.ai|1050000|128000|1|0.1|0.6|0.01|OpenAI: GPT-5.6 Luna Pro (batch)
openai/gpt-5.6-luna:batch|openrouter.ai|1050000|128000|1|0.1|0.6|0.01|OpenAI: GPT-5.6 Luna (batch)
openai/gpt-5.6-sol|openrouter.ai|1050000|128000|1|5|30|0.5|OpenAI: GPT-5.6 Sol
openai/gpt-5.6-sol-pro|openrouter.ai|1050000|128000|1|5|30|0.5|OpenAI: GPT-5.6 Sol Pro
openai/gpt-5.6-sol-pro:batch|openrouter.ai|1050000|128000|1|2.5|15|0.25|OpenAI: GPT-5.6 Sol Pro (batch)
openai/gpt-5.6-sol:batch|openrouter.ai|1050000|128000|1|2.5|15|0.25|OpenAI: GPT-5.6 Sol (batch)
openai/gpt-5.6-terra|openrouter.ai|1050000|128000|1|2|12|0.2|OpenAI: GPT-5.6 Terra
openai/gpt-5.6-terra-pro|openrouter.ai|1050000|128000|1|2|12|0.2|OpenAI: GPT-5.6 Terra Pro
openai/gpt-5.6-terra-pro:batch|openrouter.ai|1050000|128000|1|1|6|0.1|OpenAI: GPT-5.6 Terra Pro (batch)
openai/gpt-5.6-terra:batch|openrouter.ai|1050000|128000|1|1|6|0.1|OpenAI: GPT-5.6 Terra (batch)
openai/gpt-6-astra|openrouter.ai|1050000|128000|1|10|50|1|OpenAI: GPT-6 Astra
openai/gpt-6-astra-pro|openrouter.ai|1050000|128000|1|10|50|1|OpenAI: GPT-6 Astra Pro
openai/gpt-6-astra-pro:batch|openrouter.ai|1050000|128000|1|5|25|0.5|OpenAI: GPT-6 Astra Pro (batch)
openai/gpt-6-astra:batch|openrouter.ai|1050000|128000|1|5|25|0.5|OpenAI: GPT-6 Astra (batch)
openai/gpt-6-luna|openrouter.ai|1050000|128000|1|0.1|0.5|0.01|OpenAI: GPT-6 Luna
openai/gpt-6-luna-pro|openrouter.ai|1050000|128000|1|0.1|0.5|0.01|OpenAI: GPT-6 Luna Pro
openai/gpt-6-luna-pro:batch|openrouter.ai|1050000|128000|1|0.05|0.25|0.005|OpenAI: GPT-6 Luna Pro (batch)
openai/gpt-6-luna:batch|openrouter.ai|1050000|128000|1|0.05|0.25|0.005|OpenAI: GPT-6 Luna (batch)
openai/gpt-6-sol|openrouter.ai|1050000|128000|1|2|10|0.2|OpenAI: GPT-6 Sol
openai/gpt-6-sol-pro|openrouter.ai|1050000|128000|1|2|10|0.2|OpenAI: GPT-6 Sol Pro
openai/gpt-6-sol-pro:batch|openrouter.ai|1050000|128000|1|1|5|0.1|OpenAI: GPT-6 Sol Pro (batch)
openai/gpt-6-sol:batch|openrouter.ai|1050000|128000|1|1|5|0.1|OpenAI: GPT-6 Sol (batch)
openai/gpt-6.1-sol|openrouter.ai|1050000|128000|1|2|10|0.1|OpenAI: GPT-6.1 Sol
openai/gpt-6.1-sol-pro|openrouter.ai|1050000|128000|1|2|10|0.1|OpenAI: GPT-6.1 Sol Pro
openai/gpt-6.1-sol-pro:batch|openrouter.ai|1050000|128000|1|1|5|0.05|OpenAI: GPT-6.1 Sol Pro (batch)
openai/gpt-6.1-sol:batch|openrouter.ai|1050000|128000|1|1|5|0.05|OpenAI: GPT-6.1 Sol (batch)
openai/gpt-6.1-terra|openrouter.ai|1050000|128000|1|1|5|0.05|OpenAI: GPT-6.1 Terra
openai/gpt-6.1-terra-pro|openrouter.ai|1050000|128000|1|1|5|0.05|OpenAI: GPT-6.1 Terra Pro
openai/gpt-6.1-terra-pro:batch|openrouter.ai|1050000|128000|1|0.5|2.5|0.025|OpenAI: GPT-6.1 Terra Pro (batch)
openai/gpt-6.1-terra:batch|openrouter.ai|1050000|128000|1|0.5|2.5|0.025|OpenAI: GPT-6.1 Terra (batch)
openai/gpt-6.2-astra|openrouter.ai|1050000|128000|1|8|40|0.4|OpenAI: GPT-6.2 Astra
openai/gpt-6.2-astra-pro|openrouter.ai|1050000|128000|1|8|40|0.4|OpenAI: GPT-6.2 Astra Pro
openai/gpt-6.2-astra-pro:batch|openrouter.ai|1050000|128000|1|4|20|0.2|OpenAI: GPT-6.2 Astra Pro (batch)
openai/gpt-6.2-astra:batch|openrouter.ai|1050000|128000|1|4|20|0.2|OpenAI: GPT-6.2 Astra (batch)
openai/gpt-6.2-sol|openrouter.ai|1050000|128000|1|2|10|0.1|OpenAI: GPT-6.2 Sol
openai/gpt-6.2-sol-pro|openrouter.ai|1050000|128000|1|2|10|0.1|OpenAI: GPT-6.2 Sol Pro
openai/gpt-6.2-sol-pro:batch|openrouter.ai|1050000|128000|1|1|5|0.05|OpenAI: GPT-6.2 Sol Pro (batch)
openai/gpt-6.2-sol:batch|openrouter.ai|1050000|128000|1|1|5|0.05|OpenAI: GPT-6.2 Sol (batch)
openai/gpt-6.3-astra|openrouter.ai|1050000|128000|1|8|40|0.4|OpenAI: GPT-6.3 Astra
openai/gpt-6.3-astra:batch|openrouter.ai|1050000|128000|1|4|20|0.2|OpenAI: GPT-6.3 Astra (batch)
openai/gpt-audio|openrouter.ai|128000|16384|0|2.5|10|0|OpenAI: GPT Audio
openai/gpt-audio-mini|openrouter.ai|128000|16384|0|0.6|2.4|0|OpenAI: GPT Audio Mini
openai/gpt-chat-latest|openrouter.ai|400000|128000|1|5|30|0.5|OpenAI: GPT Chat Latest
openai/gpt-oss-120b|openrouter.ai|131072|117964|0|0.037|0.17|0.0185|OpenAI: gpt-oss-120b
openai/gpt-oss-120b:batch|openrouter.ai|131072|117964|0|0.0296|0.136|0|OpenAI: gpt-oss-120b (batch)
openai/gpt-oss-20b|openrouter.ai|131072|117964|0|0.03|0.13|0.03|OpenAI: gpt-oss-20b
openai/gpt-oss-20b:batch|openrouter.ai|131072|117964|0|0.024|0.112|0|OpenAI: gpt-oss-20b (batch)
openai/gpt-oss-safeguard-20b|openrouter.ai|131072|65536|0|0.17|0.36|0.09|OpenAI: gpt-oss-safeguard-20b
openrouter/auto|openrouter.ai|2000000|65536|1|0|0|0|Auto Router
openrouter/auto-beta|openrouter.ai|2000000|65536|1|0|0|0|Auto Router (Beta)
openrouter/auto-code|openrouter.ai|2000000|65536|1|0|0|0|Auto Code
openrouter/free|openrouter.ai|200000|4096|1|0|0|0|Free Models Router
openrouter/fusion|openrouter.ai|1000000|30000|0|0|0|0|OpenRouter: Fusion
openrouter/pareto-code|openrouter.ai|2000000|4096|0|0|0|0|Pareto Code Router
particle-ai/particle-1|openrouter.ai|1048576|943718|1|0.07|0.5|0.03|Particle AI: Particle-1
perceptron/perceptron-mk1.5|openrouter.ai|36864|8192|1|0.15|1.5|0|Perceptron: Perceptron Mk1.5
prime-intellect/intellect-4|openrouter.ai|1048576|131072|0|0.1|0.4|0.01|Prime Intellect: INTELLECT-4
prime-intellect/intellect-4:free|openrouter.ai|1048576|131072|0|0|0|0|Prime Intellect: INTELLECT-4 (free)
prism-ml/ternary-bonsai-2-27b|openrouter.ai|262144|32768|1|0.075|0.5|0.0375|PrismML: Ternary Bonsai 2 27B
prism-ml/ternary-bonsai-2-9b|openrouter.ai|262144|65536|1|0.08|0.13|0.04|PrismML: Ternary Bonsai 2 9B
qwen/qwen-2.5-72b-instruct|openrouter.ai|32768|16384|0|0.36|0.4|0|Qwen2.5 72B Instruct
qwen/qwen-plus|openrouter.ai|1000000|32768|0|0.26|0.78|0.052|Qwen: Qwen-Plus
qwen/qwen3-14b|openrouter.ai|40960|16384|0|0.12|0.24|0|Qwen: Qwen3 14B
qwen/qwen3-235b-a22b-2507|openrouter.ai|262144|235929|0|0.14|0.8|0.05|Qwen: Qwen3 235B A22B Instruct 2507
qwen/qwen3-30b-a3b|openrouter.ai|40960|16384|0|0.12|0.5|0|Qwen: Qwen3 30B A3B
qwen/qwen3-30b-a3b-instruct-2507|openrouter.ai|262144|235929|0|0.1|0.3|0.1|Qwen: Qwen3 30B A3B Instruct 2507
qwen/qwen3-32b|openrouter.ai|40960|16384|0|0.08|0.28|0|Qwen: Qwen3 32B
qwen/qwen3-coder|openrouter.ai|262144|65536|0|0.3|1|0.1|Qwen: Qwen3 Coder 480B A35B
qwen/qwen3-coder-30b-a3b-instruct|openrouter.ai|262144|235929|0|0.15|0.6|0|Qwen: Qwen3 Coder 30B A3B Instruct
qwen/qwen3-coder-flash|openrouter.ai|1000000|65536|0|0.195|0.975|0.039|Qwen: Qwen3 Coder Flash
qwen/qwen3-coder-next|openrouter.ai|262144|235929|0|0.12|0.8|0.07|Qwen: Qwen3 Coder Next
qwen/qwen3-next-80b-a3b-instruct|openrouter.ai|262144|235929|0|0.1|1.1|0.07|Qwen: Qwen3 Next 80B A3B Instruct
qwen/qwen3-vl-235b-a22b-instruct|openrouter.ai|262144|235929|1|0.21|1.9|0.1|Qwen: Qwen3 VL 235B A22B Instruct
qwen/qwen3-vl-30b-a3b-instruct|openrouter.ai|262144|16384|1|0.15|0.6|0|Qwen: Qwen3 VL 30B A3B Instruct
qwen/qwen3-vl-8b-instruct|openrouter.ai|262144|235929|1|0.25|0.75|0.12|Qwen: Qwen3 VL 8B Instruct
qwen/qwen3.5-122b-a10b|openrouter.ai|262144|65536|1|0.26|2.08|0|Qwen: Qwen3.5-122B-A10B
qwen/qwen3.5-27b|openrouter.ai|262144|81920|1|0.26|2.6|0|Qwen: Qwen3.5-27B
qwen/qwen3.5-27b:tee|openrouter.ai|262144|235929|1|0.225|1.88|0.05625|Qwen: Qwen3.5-27B (TEE)
qwen/qwen3.5-35b-a3b|openrouter.ai|262144|131072|1|0.065|0.75|0.0325|Qwen: Qwen3.5-35B-A3B
qwen/qwen3.5-397b-a17b|openrouter.ai|262144|81920|1|0.45|3|0.22|Qwen: Qwen3.5 397B A17B
qwen/qwen3.5-9b|openrouter.ai|262144|40960|1|0.081|0.119|0.073|Qwen: Qwen3.5-9B
qwen/qwen3.5-flash-02-23|openrouter.ai|1000000|65536|1|0.065|0.26|0|Qwen: Qwen3.5-Flash
qwen/qwen3.5-plus-02-15|openrouter.ai|1000000|65536|1|0.26|1.56|0|Qwen: Qwen3.5 Plus 2026-02-15
qwen/qwen3.5-plus-20260420|openrouter.ai|1000000|65536|1|0.3|1.8|0|Qwen: Qwen3.5 Plus 2026-04-20
qwen/qwen3.6-27b|openrouter.ai|262144|32768|1|0.45|3.2|0.1|Qwen: Qwen3.6 27B
qwen/qwen3.6-27b:tee|openrouter.ai|262144|65536|1|0.31|3.04|0.1178|Qwen: Qwen3.6 27B (TEE)
qwen/qwen3.6-35b-a3b|openrouter.ai|262144|65536|1|0.117|0.878|0.105|Qwen: Qwen3.6 35B A3B
qwen/qwen3.6-flash|openrouter.ai|1000000|65536|1|0.1875|1.125|0|Qwen: Qwen3.6 Flash
qwen/qwen3.6-plus|openrouter.ai|1000000|65536|1|0.325|1.95|0|Qwen: Qwen3.6 Plus
qwen/qwen3.7-flash|openrouter.ai|1000000|65536|1|0.03|0.13|0.006|Qwen: Qwen3.7 Flash
qwen/qwen3.7-max|openrouter.ai|1000000|131072|0|1.475|4.425|0.295|Qwen: Qwen3.7 Max
qwen/qwen3.7-plus|openrouter.ai|1000000|131072|1|0.32|1.28|0.064|Qwen: Qwen3.7 Plus
qwen/qwen3.7-plus:batch|openrouter.ai|262144|131072|1|0.23|0.92|0|Qwen: Qwen3.7 Plus (batch)
qwen/qwen3.8-2.4t-a95b|openrouter.ai|1000000|900000|0|2|6|0.25|Qwen: Qwen3.8 2.4T A95B
qwen/qwen3.8-27b|openrouter.ai|262144|235929|1|0.06|1.96|0.059|Qwen: Qwen3.8 27B
qwen/qwen3.8-27b:batch|openrouter.ai|262144|235929|1|0.16|2|0.04|Qwen: Qwen3.8 27B (batch)
qwen/qwen3.8-27b:tee|openrouter.ai|262144|65536|1|0.04|1.25|0.01632|Qwen: Qwen3.8 27B (TEE)
qwen/qwen3.8-flash|openrouter.ai|1000000|131072|1|0.15|0.47|0.016|Qwen: Qwen3.8 Flash
qwen/qwen3.8-max-0902|openrouter.ai|1000000|131072|1|2|6|0.25|Qwen: Qwen3.8 Max (0902)
qwen/qwen3.8-max-0902:batch|openrouter.ai|262144|131072|1|1.15|3.45|0|Qwen: Qwen3.8 Max (0902) (batch)
qwen/qwen3.8-max-prime|openrouter.ai|1000000|131072|1|4|12|0.5|Qwen: Qwen3.8 Max Prime
qwen/qwen3.8-omni-flash|openrouter.ai|1000000|131072|1|0.15|0.47|0.016|Qwen: Qwen3.8 Omni Flash
qwen/qwen4-35b-a3b|openrouter.ai|500000|65536|1|0.02|0.15|0|Qwen: Qwen4 35B A3B
qwen/qwen4-35b-a3b:batch|openrouter.ai|1048576|131072|1|0.03|0.18|0.002|Qwen: Qwen4 35B A3B (batch)
qwen/qwen4-35b-a3b:tee|openrouter.ai|262144|235929|1|0.029|0.175|0.00145|Qwen: Qwen4 35B A3B (TEE)
qwen/qwen4-max|openrouter.ai|1000000|131072|1|1.425|4.275|0.07125|Qwen: Qwen4 Max
radixark/daisyrose-27b|openrouter.ai|262144|235929|1|0.2|2.5|0.05|RadixArk: DaisyRose 27B
recursive/flint-v1.1:free|openrouter.ai|262144|235929|0|0|0|0|Recursive: Flint 1.1 (free)
reflection/beam-1.0-501b-a23b|openrouter.ai|1048576|131072|0|0.125|0.4|0.015|Reflection: Beam 1.0 501B A23B
rekaai/reka-edge|openrouter.ai|16384|14745|1|0.1|0.1|0|Reka Edge
relace/relace-search|openrouter.ai|256000|128000|0|1|3|0|Relace: Relace Search
sakana/fugu-max|openrouter.ai|1000000|128000|1|2|6|0.25|Sakana: Fugu Max
sakana/fugu-ultra|openrouter.ai|1000000|128000|1|5|30|0.5|Sakana: Fugu Ultra
sakana/fugu-ultra-v2|openrouter.ai|1000000|128000|1|5|30|0.5|Sakana: Fugu Ultra v2
sakana/sakana-namazu|openrouter.ai|262144|65536|1|1.9|6|0.3|Sakana: Sakana Namazu
scaledown/toolcall-fast:free|openrouter.ai|100000|90000|0|0|0|0|ScaleDown: Toolcall Fast (free)
scaledown/toolcall:free|openrouter.ai|1000000|900000|0|0|0|0|ScaleDown: Toolcall (free)
stepfun/step-3.7-flash|openrouter.ai|256000|230400|1|0.2|1.15|0.04|StepFun: Step 3.7 Flash
stepfun/step-5|openrouter.ai|1000000|64000|1|1|2.7|0.1|StepFun: Step 5
subquadratic/subq-savant-1.5|openrouter.ai|4194304|32768|1|0.05|0.25|0.005|Subquadratic: SubQ Savant 1.5
tencent/hy4|openrouter.ai|1048576|65536|1|0.417|1.2505|0.021|Tencent: Hy4
tencent/hy4-flash|openrouter.ai|1048576|65536|1|0.07|0.281|0.003|Tencent: Hy4 flash
thinkingmachines/inkling|openrouter.ai|1048576|262144|1|1.2|5|0.27|Thinking Machines: Inkling
thinkingmachines/inkling-2-mini|openrouter.ai|1048576|65536|1|0.02475|0.099|0.01176|Thinking Machines: Inkling 2 Mini
thinkingmachines/inkling-2-mini:tee|openrouter.ai|262144|65536|1|0.06|0.24|0.02838|Thinking Machines: Inkling 2 Mini (TEE)
thinkingmachines/inkling-2-small|openrouter.ai|1048576|943718|1|0.15|0.5|0.03|Thinking Machines: Inkling 2 Small
thinkingmachines/inkling-2-small:tee|openrouter.ai|524288|471859|1|0.3|1|0.03|Thinking Machines: Inkling 2 Small (TEE)
thinkingmachines/inkling-small|openrouter.ai|524288|262144|1|0.45|1.2|0.1|Thinking Machines: Inkling Small
thinkingmachines/inkling-small:batch|openrouter.ai|524288|262144|1|0.36|0.96|0.08|Thinking Machines: Inkling Small (batch)
typesafe/jev-router|openrouter.ai|1000000|65536|1|0|0|0|TypeSafe: Jev Router
upstage/solar-mini-4-5|openrouter.ai|524288|131072|0|0.03|0.12|0.003|Upstage: Solar Mini 4.5
upstage/solar-pro-4-contributor|openrouter.ai|524288|131072|0|0.09|0.36|0.018|Upstage: Solar Pro 4 Contributor
upstage/solar-pro4|openrouter.ai|524288|131072|0|0.15|0.6|0.03|Upstage: Solar Pro 4
x-ai/grok-4.20|openrouter.ai|2000000|1800000|1|1.25|2.5|0.2|SpaceXSI: Grok 4.20
x-ai/grok-4.3|openrouter.ai|1000000|900000|1|1.25|2.5|0.2|SpaceXSI: Grok 4.3
x-ai/grok-4.3:batch|openrouter.ai|1000000|900000|1|1|2|0.16|SpaceXSI: Grok 4.3 (batch)
x-ai/grok-4.5|openrouter.ai|500000|450000|1|2|6|0.3|SpaceXSI: Grok 4.5
x-ai/grok-4.6|openrouter.ai|500000|450000|1|2|6|0.5|SpaceXSI: Grok 4.6
x-ai/grok-4.6:batch|openrouter.ai|500000|450000|1|1.6|4.8|0.4|SpaceXSI: Grok 4.6 (batch)
x-ai/grok-4.7|openrouter.ai|500000|450000|1|2|6|0.5|SpaceXSI: Grok 4.7
x-ai/grok-4.7:batch|openrouter.ai|500000|450000|1|1.6|4.8|0.4|SpaceXSI: Grok 4.7 (batch)
xiaomi/mimo-v2.6-flash|openrouter.ai|1048576|131072|1|0.14|0.28|0.0028|Xiaomi: MiMo-V2.6-Flash
xiaomi/mimo-v2.6-flash-mopd|openrouter.ai|1048576|32768|1|0.5|1|0.05|Xiaomi: MiMo-V2.6-Flash-MOPD
xiaomi/mimo-v2.6-pro|openrouter.ai|1048576|131072|1|0.435|0.87|0.0036|Xiaomi: MiMo-V2.6-Pro
xiaomi/mimo-v2.6-pro-ultraspeed|openrouter.ai|1048576|131072|1|4.35|8.7|0.036|Xiaomi: MiMo-V2.6-Pro-UltraSpeed
z-ai/glm-4.5-air|openrouter.ai|131072|98304|0|0.2|1.1|0.03|Z.ai: GLM 4.5 Air
z-ai/glm-4.6|openrouter.ai|202752|131072|0|0.5|2|0.1|Z.ai: GLM 4.6
z-ai/glm-4.6v|openrouter.ai|131072|32768|1|0.3|0.9|0.05|Z.ai: GLM 4.6V
z-ai/glm-4.7|openrouter.ai|202752|131072|0|0.4|1.75|0.08|Z.ai: GLM 4.7
z-ai/glm-4.7-flash|openrouter.ai|131072|117964|0|0.0605|0.4|0|Z.ai: GLM 4.7 Flash
z-ai/glm-5|openrouter.ai|198000|128000|0|0.6|1.9|0.119|Z.ai: GLM 5
z-ai/glm-5.1|openrouter.ai|200000|128000|0|0.966|3.036|0.1794|Z.ai: GLM 5.1
z-ai/glm-5.1:tee|openrouter.ai|202752|65535|0|1.25|4|0.2|Z.ai: GLM 5.1 (TEE)
z-ai/glm-5.2|openrouter.ai|1048576|943718|0|0.62|2.42|0.14|Z.ai: GLM 5.2
z-ai/glm-5.3|openrouter.ai|1048576|943718|0|0.0774|1.554|0.0765|Z.ai: GLM 5.3
z-ai/glm-5.3-flash|openrouter.ai|1048576|943718|1|0.042|0.184|0.041|Z.ai: GLM 5.3 Flash
z-ai/glm-5.3-flash:batch|openrouter.ai|1048575|943717|1|0.023|0.068|0.009|Z.ai: GLM 5.3 Flash (batch)
z-ai/glm-5.3-flash:tee|openrouter.ai|1048576|943718|1|0.08|0.5|0.012|Z.ai: GLM 5.3 Flash (TEE)
z-ai/glm-5.3-flashx|openrouter.ai|1048576|131072|1|0.37|1.25|0.075|Z.ai: GLM 5.3 FlashX
z-ai/glm-5.3-flashx-legal|openrouter.ai|1048576|131072|1|0.37|1.25|0.075|Z.ai: GLM 5.3 FlashX Legal
z-ai/glm-5.3-prime|openrouter.ai|1000000|131072|0|1.68|5.28|0.336|Z.ai: GLM 5.3 Prime
z-ai/glm-5.3:batch|openrouter.ai|1048575|943717|0|0.28|1.249|0.061|Z.ai: GLM 5.3 (batch)
z-ai/glm-5.3:free|openrouter.ai|1048576|943718|0|0|0|0|Z.ai: GLM 5.3 (free)
z-ai/glm-5.3:tee|openrouter.ai|1048576|943718|0|1.8|5.75|0.45|Z.ai: GLM 5.3 (TEE)
z-ai/glm-5.4|openrouter.ai|1048576|943718|1|1.4|4.4|0.26|Z.ai: GLM 5.4
z-ai/glm-5v-turbo|openrouter.ai|202752|131072|1|1.2|4|0.24|Z.ai: GLM 5V Turbo
`;
