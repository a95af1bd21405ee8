// Written by `npm run catalogue`. Do not edit it.
// From https://models.dev (MIT), as @earendil-works/pi-ai 1.11.0 (MIT) had it on 2026-12-21.

/** id|host|window|output limit|vision|name|prices (input output cached written)|each higher tier (above, and its prices) */
export const CATALOGUE: string = `
chat-latest|api.openai.com|400000|128000|1|Chat Latest|5 30 0.5 0
gpt-4.1|api.openai.com|1047576|32768|1|GPT-4.1|2 8 0.5 0
gpt-4.1-mini|api.openai.com|1047576|32768|1|GPT-4.1 mini|0.4 1.6 0.1 0
gpt-4o|api.openai.com|128000|16384|1|GPT-4o|2.5 10 1.25 0
gpt-4o-2024-08-06|api.openai.com|128000|16384|1|GPT-4o (2024-08-06)|2.5 10 1.25 0
gpt-4o-2024-11-20|api.openai.com|128000|16384|1|GPT-4o (2024-11-20)|2.5 10 1.25 0
gpt-4o-mini|api.openai.com|128000|16384|1|GPT-4o mini|0.15 0.6 0.075 0
gpt-5.1|api.openai.com|400000|128000|1|GPT-5.1|1.25 10 0.125 0
gpt-5.2|api.openai.com|400000|128000|1|GPT-5.2|1.75 14 0.175 0
gpt-5.2-pro|api.openai.com|400000|128000|1|GPT-5.2 Pro|21 168 0 0
gpt-5.3-codex|api.openai.com|400000|128000|1|GPT-5.3 Codex|1.75 14 0.175 0
gpt-5.4|api.openai.com|272000|128000|1|GPT-5.4|2.5 15 0.25 0|272000 5 22.5 0.5 0
gpt-5.4-mini|api.openai.com|400000|128000|1|GPT-5.4 mini|0.75 4.5 0.075 0
gpt-5.4-nano|api.openai.com|400000|128000|1|GPT-5.4 nano|0.2 1.25 0.02 0
gpt-5.4-pro|api.openai.com|1050000|128000|1|GPT-5.4 Pro|30 180 0 0|272000 60 270 0 0
gpt-5.5|api.openai.com|272000|128000|1|GPT-5.5|5 30 0.5 0|272000 10 45 1 0
gpt-5.5-pro|api.openai.com|1050000|128000|1|GPT-5.5 Pro|30 180 0 0|272000 60 270 0 0
gpt-5.6-cyber|api.openai.com|400000|128000|1|GPT-5.6 Cyber|12.5 75 1.25 15.625
gpt-5.6-luna|api.openai.com|272000|128000|1|GPT-5.6 Luna|0.2 1.2 0.02 0.25|272000 0.4 1.8 0.04 0.5
gpt-5.6-sol|api.openai.com|272000|128000|1|GPT-5.6 Sol|4 20 0.4 5|272000 8 30 0.8 10
gpt-5.6-terra|api.openai.com|272000|128000|1|GPT-5.6 Terra|2 12 0.2 2.5|272000 4 18 0.4 5
gpt-6-astra|api.openai.com|272000|128000|1|GPT-6 Astra|10 50 1 12.5|272000 20 75 2 25
gpt-6-astra-healthcare|api.openai.com|1050000|128000|1|GPT-6 Astra Healthcare|10 50 1 0|272000 20 75 2 0
gpt-6-cyber|api.openai.com|1050000|128000|1|GPT-6 Cyber|20 100 2 25|272000 40 150 4 50
gpt-6-luna|api.openai.com|272000|128000|1|GPT-6 Luna|0.1 0.5 0.01 0.125|272000 0.2 0.75 0.02 0.25
gpt-6-luna-healthcare|api.openai.com|1050000|128000|1|GPT-6 Luna Healthcare|0.1 0.5 0.01 0.125|272000 0.2 0.75 0.02 0.25
gpt-6-sol|api.openai.com|272000|128000|1|GPT-6 Sol|2 10 0.2 2.5|272000 4 15 0.4 5
gpt-6.1-sol|api.openai.com|272000|128000|1|GPT-6.1 Sol|2 10 0.1 2.5|272000 4 15 0.2 5
gpt-6.1-sol-healthcare|api.openai.com|1050000|128000|1|GPT-6.1 Sol Healthcare|2 10 0.1 0|272000 4 15 0.2 0
gpt-6.1-terra|api.openai.com|272000|128000|1|GPT-6.1 Terra|1 5 0.05 1.25|272000 2 7.5 0.1 2.5
gpt-6.1-terra-healthcare|api.openai.com|1050000|128000|1|GPT-6.1 Terra Healthcare|1 5 0.05 1.25|272000 2 7.5 0.1 2.5
gpt-6.2-astra|api.openai.com|272000|128000|1|GPT-6.2 Astra|8 40 0.4 10|272000 16 60 0.8 20
gpt-6.2-astra-healthcare|api.openai.com|1050000|128000|1|GPT-6.2 Astra Healthcare|8 40 0.4 10|272000 16 60 0.8 20
gpt-6.2-sol|api.openai.com|272000|128000|1|GPT-6.2 Sol|2 10 0.1 2.5|272000 4 15 0.2 5
gpt-6.2-sol-healthcare|api.openai.com|1050000|128000|1|GPT-6.2 Sol Healthcare|2 10 0.1 2.5|272000 4 15 0.2 5
gpt-6.3-astra|api.openai.com|272000|128000|1|GPT-6.3 Astra|8 40 0.4 10|272000 16 60 0.8 20
gpt-6.3-astra-healthcare|api.openai.com|1050000|128000|1|GPT-6.3 Astra Healthcare|8 40 0.4 10|272000 16 60 0.8 20
gpt-daybreak-blue-latest|api.openai.com|1050000|128000|1|Daybreak Blue|5 30 0.5 6.25|272000 10 45 1 12.5
gpt-daybreak-red-latest|api.openai.com|400000|128000|1|Daybreak Red|12.5 75 1.25 15.625
claude-fable-5|api.anthropic.com|1000000|128000|1|Claude Fable 5|10 50 1 12.5
claude-fable-5-1|api.anthropic.com|1000000|128000|1|Claude Fable 5.1|10 50 0.25 12.5
claude-fable-5-2|api.anthropic.com|1000000|128000|1|Claude Fable 5.2|8 40 0.2 10
claude-haiku-4-5|api.anthropic.com|200000|64000|1|Claude Haiku 4.5 (latest)|1 5 0.1 1.25
claude-haiku-4-5-20251001|api.anthropic.com|200000|64000|1|Claude Haiku 4.5|1 5 0.1 1.25
claude-haiku-5-5|api.anthropic.com|1000000|128000|1|Claude Haiku 5.5|0.1 0.5 0.01 0.125|100000 0.5 2.5 0.05 0.625
claude-opus-4-5|api.anthropic.com|200000|64000|1|Claude Opus 4.5 (latest)|5 25 0.5 6.25
claude-opus-4-5-20251101|api.anthropic.com|200000|64000|1|Claude Opus 4.5|5 25 0.5 6.25
claude-opus-4-6|api.anthropic.com|1000000|128000|1|Claude Opus 4.6|5 25 0.5 6.25
claude-opus-4-7|api.anthropic.com|1000000|128000|1|Claude Opus 4.7|5 25 0.5 6.25
claude-opus-4-8|api.anthropic.com|1000000|128000|1|Claude Opus 4.8|5 25 0.5 6.25
claude-opus-5|api.anthropic.com|1000000|128000|1|Claude Opus 5|5 25 0.5 6.25
claude-opus-5-5|api.anthropic.com|1000000|128000|1|Claude Opus 5.5|4 20 0.2 5
claude-opus-5-6|api.anthropic.com|1000000|128000|1|Claude Opus 5.6|4 20 0.2 5
claude-sonnet-4-6|api.anthropic.com|1000000|128000|1|Claude Sonnet 4.6|3 15 0.3 3.75
claude-sonnet-5|api.anthropic.com|1000000|128000|1|Claude Sonnet 5|2 10 0.2 2.5
claude-sonnet-5-5|api.anthropic.com|1000000|128000|1|Claude Sonnet 5.5|2 10 0.1 2.5
claude-sonnet-5-6|api.anthropic.com|1000000|128000|1|Claude Sonnet 5.6|2 10 0.1 2.5
deep-research-max-preview-04-2026|generativelanguage.googleapis.com|1048576|65536|1|Deep Research Max Preview (Apr-21-2026)|2 12 0.2 0|200000 4 18 0.4 0
deep-research-preview-04-2026|generativelanguage.googleapis.com|1048576|65536|1|Deep Research Preview (Apr-21-2026)|2 12 0.2 0|200000 4 18 0.4 0
gemini-2.5-flash|generativelanguage.googleapis.com|1048576|65536|1|Gemini 2.5 Flash|0.3 2.5 0.03 0
gemini-2.5-flash-lite|generativelanguage.googleapis.com|1048576|65536|1|Gemini 2.5 Flash-Lite|0.1 0.4 0.01 0
gemini-2.5-pro|generativelanguage.googleapis.com|1048576|65536|1|Gemini 2.5 Pro|1.5 7.5 0.15 0
gemini-3-flash-preview|generativelanguage.googleapis.com|1048576|65536|1|Gemini 3 Flash Preview|0.5 3 0.05 0
gemini-3.1-flash-lite|generativelanguage.googleapis.com|1048576|65536|1|Gemini 3.1 Flash Lite|0.25 1.5 0.025 0
gemini-3.1-pro-preview|generativelanguage.googleapis.com|1048576|65536|1|Gemini 3.1 Pro Preview|2 12 0.2 0|200000 4 18 0.4 0
gemini-3.1-pro-preview-customtools|generativelanguage.googleapis.com|1048576|65536|1|Gemini 3.1 Pro Preview Custom Tools|2 12 0.2 0|200000 4 18 0.4 0
gemini-3.5-flash|generativelanguage.googleapis.com|1048576|65536|1|Gemini 3.5 Flash|1.5 9 0.15 0
gemini-3.5-flash-lite|generativelanguage.googleapis.com|1048576|65536|1|Gemini 3.5 Flash Lite|0.3 2.5 0.03 0
gemini-3.6-flash|generativelanguage.googleapis.com|1048576|65536|1|Gemini 3.6 Flash|1.5 7.5 0.15 0
gemini-3.7-flash|generativelanguage.googleapis.com|1048576|65536|1|Gemini 3.7 Flash|1.5 7.5 0.15 0
gemini-3.8-flash|generativelanguage.googleapis.com|1048576|65536|1|Gemini 3.8 Flash|1.5 7.5 0.15 0
gemini-4-argon|generativelanguage.googleapis.com|1048576|32768|1|Gemini 4 Argon|4 20 0.2 0
gemini-4-carbon|generativelanguage.googleapis.com|1048576|32768|1|Gemini 4 Carbon|4 20 0.2 0
gemini-4-hydrogen|generativelanguage.googleapis.com|1048576|65536|1|Gemini 4 Hydrogen|1.5 7.5 0.075 0
gemini-4-neon|generativelanguage.googleapis.com|1048576|65536|1|Gemini 4 Neon|3 15 0.15 0
gemini-flash-latest|generativelanguage.googleapis.com|1048576|65536|1|Gemini Flash Latest|1.5 7.5 0.15 0
gemini-flash-lite-latest|generativelanguage.googleapis.com|1048576|65536|1|Gemini Flash-Lite Latest|0.3 2.5 0.03 0
gemini-helium|generativelanguage.googleapis.com|1048576|65536|1|Gemini Helium|1.5 7.5 0.075 0
gemini-pro-latest|generativelanguage.googleapis.com|1048576|65536|1|Gemini Pro Latest|2 12 0.2 0|200000 4 18 0.4 0
gemini-robotics-er-2-preview|generativelanguage.googleapis.com|131072|65536|1|Gemini Robotics-ER 2 Preview|2 10 0.2 0
gemma-4-26b-a4b-it|generativelanguage.googleapis.com|262144|32768|1|Gemma 4 26B A4B IT|0 0 0 0
gemma-4-31b-it|generativelanguage.googleapis.com|262144|32768|1|Gemma 4 31B IT|0 0 0 0
deepseek-flash|api.deepseek.com|1000000|384000|1|DeepSeek V4.1 Flash|0.3 1.2 0.006 0
deepseek-v4-pro|api.deepseek.com|1000000|384000|0|DeepSeek V4 Pro|1.32 3.96 0.044 0
kimi-k2.6|api.moonshot.ai|262144|262144|1|Kimi K2.6|0.95 4 0.16 0
kimi-k2.7-code|api.moonshot.ai|262144|262144|1|Kimi K2.7 Code|0.95 4 0.19 0
kimi-k2.7-code-highspeed|api.moonshot.ai|262144|262144|1|Kimi K2.7 Code HighSpeed|1.9 8 0.38 0
kimi-k3|api.moonshot.ai|1048576|1048576|1|Kimi K3|3 15 0.3 0
kimi-k3.1-pro|api.moonshot.ai|1048576|1048576|1|Kimi K3.1 Pro|2 10 0.2 0
kimi-k3.1-pro-highspeed|api.moonshot.ai|1048576|1048576|1|Kimi K3.1 Pro Highspeed|4 20 0.2 0
kimi-k2.6|api.moonshot.cn|262144|262144|1|Kimi K2.6|0.9711 4.0337 0.1643 0
kimi-k2.7-code|api.moonshot.cn|262144|262144|1|Kimi K2.7 Code|0.9711 4.0337 0.1942 0
kimi-k2.7-code-highspeed|api.moonshot.cn|262144|262144|1|Kimi K2.7 Code HighSpeed|1.9421 8.0673 0.3884 0
kimi-k3|api.moonshot.cn|1048576|1048576|1|Kimi K3|3 15 0.3 0
kimi-k3.1-pro|api.moonshot.cn|1048576|1048576|1|Kimi K3.1 Pro|1.9437 10.1671 0.1944 0
kimi-k3.1-pro-highspeed|api.moonshot.cn|1048576|1048576|1|Kimi K3.1 Pro Highspeed|3.8874 20.3342 0.1944 0
codestral-2508|api.mistral.ai|256000|8192|0|Codestral 25.08|0.3 0.9 0.03 0
codestral-latest|api.mistral.ai|256000|4096|0|Codestral (latest)|0.3 0.9 0.03 0
deepseek-v4-1-flash-1017|api.mistral.ai|1048576|128000|1|DeepSeek V4.1 Flash 1017|0.3 1.2 0.007 0
magistral-medium-latest|api.mistral.ai|262144|262144|1|Magistral Medium (latest)|1.5 7.5 0.15 0
ministral-14b-2512|api.mistral.ai|262144|262144|1|Ministral 3 14B|0.2 0.2 0.02 0
ministral-14b-latest|api.mistral.ai|262144|262144|1|Ministral 3 14B (latest)|0.2 0.2 0.02 0
ministral-3b-2512|api.mistral.ai|131072|131072|1|Ministral 3 3B|0.1 0.1 0.01 0
ministral-3b-latest|api.mistral.ai|131072|131072|1|Ministral 3 3B (latest)|0.1 0.1 0.01 0
ministral-8b-2512|api.mistral.ai|262144|262144|1|Ministral 3 8B|0.15 0.15 0.015 0
ministral-8b-latest|api.mistral.ai|262144|262144|1|Ministral 3 8B (latest)|0.15 0.15 0.015 0
mistral-5-flash|api.mistral.ai|1048576|256000|1|Mistral 5 Flash|0.21 0.6 0.025 0
mistral-5-nano|api.mistral.ai|1048576|256000|1|Mistral 5 Nano|0.105 0.3 0.0125 0
mistral-large-2512|api.mistral.ai|262144|262144|1|Mistral Large 3|0.5 1.5 0.05 0
mistral-large-4|api.mistral.ai|1048576|262144|1|Mistral Large 4|0.7 2.1 0.07 0
mistral-large-latest|api.mistral.ai|1048576|262144|1|Mistral Large (latest)|0.7 2.1 0.07 0
mistral-medium-2604|api.mistral.ai|262144|262144|1|Mistral Medium 3.5|1.5 7.5 0.15 0
mistral-medium-latest|api.mistral.ai|262144|262144|1|Mistral Medium (latest)|1.5 7.5 0.15 0
mistral-small-2603|api.mistral.ai|262144|256000|1|Mistral Small 4|0.15 0.6 0.015 0
mistral-small-latest|api.mistral.ai|262144|256000|1|Mistral Small (latest)|0.15 0.6 0.015 0
voxtral-small-2507|api.mistral.ai|32768|32000|0|Voxtral Small|0.1 0.3 0.01 0
voxtral-small-latest|api.mistral.ai|32768|32000|0|Voxtral Small (latest)|0.1 0.3 0.01 0
zai-glm-5-3|api.mistral.ai|1048576|131072|0|GLM-5.3|1.4 4.4 0.14 0
zai-glm-5-3-flash|api.mistral.ai|1048576|131072|1|GLM-5.3-Flash|0.15 0.5 0.03 0
zai-glm-5-4|api.mistral.ai|1048576|128000|1|GLM-5.4|1.4 4.4 0.18 0
grok-4.3|api.x.ai|1000000|30000|1|Grok 4.3|1.25 2.5 0.2 0|200000 2.5 5 0.4 0
grok-4.5|api.x.ai|500000|500000|1|Grok 4.5|2 6 0.3 0|200000 4 12 0.6 0
grok-4.6|api.x.ai|500000|500000|1|Grok 4.6|2 6 0.5 0|200000 4 12 1 0
grok-4.7|api.x.ai|500000|500000|1|Grok 4.7|2 6 0.5 0|200000 4 12 1 0
deepseek-flash|api.minimax.io|1000000|393216|1|DeepSeek V4.1 Flash 1214|0.15 0.6 0.003 0
minimax-m2.7|api.minimax.io|204800|131072|0|MiniMax-M2.7|0.3 1.2 0.06 0.375
minimax-m2.7-highspeed|api.minimax.io|204800|131072|0|MiniMax-M2.7-highspeed|0.6 2.4 0.06 0.375
minimax-m3|api.minimax.io|1000000|524288|1|MiniMax-M3|0.3 1.2 0.06 0|512000 0.6 2.4 0.12 0
minimax-m3.1-flash|api.minimax.io|1000000|524288|1|MiniMax-M3.1-Flash|0.15 0.6 0.015 0
minimax-m4|api.minimax.io|1000000|262144|1|MiniMax-M4|0.8 3.1 0.05 0
minimax-m4-highspeed|api.minimax.io|1000000|262144|1|MiniMax-M4-Highspeed|1.6 6.2 0.1 0
deepseek-flash|api.minimaxi.com|1000000|393216|1|DeepSeek V4.1 Flash 1214|0.1498 0.5993 0.003 0
minimax-m2.7|api.minimaxi.com|204800|131072|0|MiniMax-M2.7|0.3137 1.2549 0.0627 0.3922
minimax-m2.7-highspeed|api.minimaxi.com|204800|131072|0|MiniMax-M2.7-highspeed|0.6275 2.5098 0.0627 0.3922
minimax-m3|api.minimaxi.com|1000000|524288|1|MiniMax-M3|0.3137 1.2549 0.0627 0|512000 0.6275 2.5098 0.1255 0
minimax-m3.1-flash|api.minimaxi.com|1000000|524288|1|MiniMax-M3.1-Flash|0.1494 0.5976 0.0149 0
minimax-m4|api.minimaxi.com|1000000|262144|1|MiniMax-M4|0.7491 2.9963 0.0449 0
minimax-m4-highspeed|api.minimaxi.com|1000000|262144|1|MiniMax-M4-Highspeed|1.4981 5.9925 0.0899 0
openai/gpt-oss-120b|api.groq.com|131072|65536|0|GPT OSS 120B|0.33 0.71 0.17 0
openai/gpt-oss-20b|api.groq.com|131072|65536|0|GPT OSS 20B|0.17 0.36 0.09 0
openai/gpt-oss-safeguard-20b|api.groq.com|131072|65536|0|Safety GPT OSS 20B|0.17 0.36 0.09 0
qwen/qwen3.8-27b|api.groq.com|131072|16384|1|Qwen3.8 27B|0.8 4 0 0
gpt-oss-120b|api.cerebras.ai|131072|40960|0|GPT OSS 120B|0.35 0.75 0.35 0
inkling-2-small|api.cerebras.ai|262144|40960|1|Inkling 2 Small|0.19 1.5 0.19 0
qwen-3.8-27b|api.cerebras.ai|131072|40960|1|Qwen3.8 27B|0.99 1.49 0.99 0
deepseek-ai/deepseek-v4.1-flash|api.together.ai|1048576|384000|1|DeepSeek V4.1 Flash|0.3 1.2 0.006 0
deepseek-ai/deepseek-v4.1-flash-1017|api.together.ai|1048576|384000|1|DeepSeek V4.1 Flash 1017|0.3 1.2 0.006 0
deepseek-ai/deepseek-v4.1-flash-1017-fast|api.together.ai|1048576|384000|1|DeepSeek V4.1 Flash 1017 Fast|0.6 2.4 0.012 0
deepseek-ai/deepseek-v4.1-flash-1017-spot|api.together.ai|1048576|384000|1|DeepSeek V4.1 Flash 1017 Spot|0.2 0.8 0.004 0
deepseek-ai/deepseek-v4.1-flash-1214|api.together.ai|1048576|384000|1|DeepSeek V4.1 Flash 1214|0.24 0.96 0.0048 0
deepseek-ai/deepseek-v4.1-flash-1214-fast|api.together.ai|1048576|384000|1|DeepSeek V4.1 Flash 1214 Fast|0.48 1.92 0.0096 0
deepseek-ai/deepseek-v4.1-flash-1214-spot|api.together.ai|1048576|384000|1|DeepSeek V4.1 Flash 1214 Spot|0.06 0.24 0.0012 0
elorian-labs/glimpse-1.0|api.together.ai|262144|256000|1|Glimpse 1.0|0.6 3 0.06 0
meta-models/muse-glimmer-30b|api.together.ai|131072|131072|1|Muse Glimmer 30B|0.35 1.5 0.04 0
meta-models/muse-spark-open-816b-a42b|api.together.ai|1048576|131072|1|Muse Spark Open|1.25 4.25 0.15 0
minimaxai/minimax-m3.1-flash|api.together.ai|1048576|524288|1|MiniMax-M3.1-Flash|0.15 0.6 0.015 0
moonshotai/kimi-k3|api.together.ai|1048576|1048576|1|Kimi K3|3 15 0.3 0
moonshotai/kimi-k3.1-pro|api.together.ai|1048576|1048576|1|Kimi K3.1 Pro|2 10 0.2 0
nvidia/nvidia-nemotron-3.5-super-vl|api.together.ai|262144|262144|1|Nemotron 3.5 Super VL 120B A12B|0.15 0.5 0.02 0
qwen/qwen3.5-9b|api.together.ai|262144|65536|1|Qwen3.5 9B|0.17 0.25 0 0
ricursive-ai/ripple-65b-preview|api.together.ai|131072|131072|0|Ripple 65B Preview|0.2 0.6 0.02 0
stepfun-ai/step-5|api.together.ai|1048576|65536|1|Step 5|1 2.7 0.1 0
tencent/hy4|api.together.ai|1048576|65536|1|Hy4|0.834 2.501 0.042 0
thinkingmachines/inkling-2-small|api.together.ai|1048576|262144|1|Inkling 2 Small|0.3 1 0.03 0
zai-org/glm-5.2|api.together.ai|1048575|164000|0|GLM-5.2|1.4 4.4 0.26 0
zai-org/glm-5.3|api.together.ai|1048575|262144|0|GLM-5.3|1.26 3.96 0.234 0
zai-org/glm-5.3-flash|api.together.ai|1048575|400000|1|GLM-5.3-Flash|0.15 0.5 0.03 0
~anthropic/claude-fable-latest|openrouter.ai|1000000|128000|1|Anthropic: Claude Fable Latest|8 40 0.2 10
~anthropic/claude-haiku-latest|openrouter.ai|1000000|128000|1|Anthropic: Claude Haiku Latest|0.1 0.5 0.01 0.125|100000 0.5 2.5 0.05 0.625
~anthropic/claude-opus-latest|openrouter.ai|1000000|128000|1|Anthropic: Claude Opus Latest|4 20 0.2 5
~anthropic/claude-sonnet-latest|openrouter.ai|1000000|128000|1|Anthropic: Claude Sonnet Latest|2 10 0.1 2.5
anthropic/claude-fable-5|openrouter.ai|1000000|128000|1|Anthropic: Claude Fable 5|10 50 1 12.5
anthropic/claude-fable-5.1|openrouter.ai|1000000|128000|1|Anthropic: Claude Fable 5.1|10 50 0.25 12.5
anthropic/claude-fable-5.2|openrouter.ai|1000000|128000|1|Anthropic: Claude Fable 5.2|8 40 0.2 10
anthropic/claude-haiku-4.5|openrouter.ai|200000|64000|1|Anthropic: Claude Haiku 4.5|1 5 0.1 1.25
anthropic/claude-haiku-5.5|openrouter.ai|1000000|128000|1|Anthropic: Claude Haiku 5.5|0.1 0.5 0.01 0.125|100000 0.5 2.5 0.05 0.625
anthropic/claude-mythos-5|openrouter.ai|1000000|128000|1|Anthropic: Claude Mythos 5|10 50 1 12.5
anthropic/claude-mythos-5.1|openrouter.ai|1000000|128000|1|Anthropic: Claude Mythos 5.1|10 50 0.25 12.5
anthropic/claude-mythos-5.2|openrouter.ai|1000000|128000|1|Anthropic: Claude Mythos 5.2|8 40 0.2 10
anthropic/claude-opus-4.1|openrouter.ai|200000|32000|1|Anthropic: Claude Opus 4.1|15 75 1.5 18.75
anthropic/claude-opus-4.5|openrouter.ai|200000|64000|1|Anthropic: Claude Opus 4.5|5 25 0.5 6.25
anthropic/claude-opus-4.6|openrouter.ai|1000000|128000|1|Anthropic: Claude Opus 4.6|5 25 0.5 6.25
anthropic/claude-opus-4.7|openrouter.ai|1000000|128000|1|Anthropic: Claude Opus 4.7|5 25 0.5 6.25
anthropic/claude-opus-4.8|openrouter.ai|1000000|128000|1|Anthropic: Claude Opus 4.8|5 25 0.5 6.25
anthropic/claude-opus-5|openrouter.ai|1000000|128000|1|Anthropic: Claude Opus 5|5 25 0.5 6.25
anthropic/claude-opus-5.5|openrouter.ai|1000000|128000|1|Anthropic: Claude Opus 5.5|4 20 0.2 5
anthropic/claude-opus-5.6|openrouter.ai|1000000|128000|1|Anthropic: Claude Opus 5.6|4 20 0.2 5
anthropic/claude-sonnet-4.5|openrouter.ai|1000000|64000|1|Anthropic: Claude Sonnet 4.5|3 15 0.3 3.75
anthropic/claude-sonnet-4.6|openrouter.ai|1000000|128000|1|Anthropic: Claude Sonnet 4.6|3 15 0.3 3.75
anthropic/claude-sonnet-5|openrouter.ai|1000000|128000|1|Anthropic: Claude Sonnet 5|2 10 0.2 2.5
anthropic/claude-sonnet-5.5|openrouter.ai|1000000|128000|1|Anthropic: Claude Sonnet 5.5|2 10 0.1 2.5
anthropic/claude-sonnet-5.6|openrouter.ai|1000000|128000|1|Anthropic: Claude Sonnet 5.6|2 10 0.1 2.5
~deepseek/deepseek-flash-latest|openrouter.ai|1048576|943718|1|DeepSeek: DeepSeek Flash Latest|0.034 0.6 0.0165 0
~deepseek/deepseek-flash-latest:tee|openrouter.ai|1048576|393216|1|DeepSeek: DeepSeek Flash Latest (TEE)|0.55 1.4 0.077 0
~deepseek/deepseek-pro-latest|openrouter.ai|1048576|393216|0|DeepSeek: DeepSeek Pro Latest|0.66 1.98 0.022 0
~deepseek/deepseek-v4-flash-latest|openrouter.ai|1048576|384000|0|DeepSeek: DeepSeek V4 Flash Latest|0.06 0.18 0.015 0
~google/gemini-carbon-latest|openrouter.ai|1048576|943718|1|Google: Gemini Carbon Latest|4 20 0.2 0
~google/gemini-flash-latest|openrouter.ai|1048576|65536|1|Google: Gemini Flash Latest|1.5 7.5 0.075 0
~google/gemini-helium-latest|openrouter.ai|1048576|65536|1|Google: Gemini Helium Latest|1.5 7.5 0.075 0
~google/gemini-neon-latest|openrouter.ai|1048576|943718|1|Google: Gemini Neon Latest|3 15 0.15 0
~google/gemini-pro-latest|openrouter.ai|1048576|943718|1|Google: Gemini Pro Latest|4 20 0.2 0
~moonshotai/kimi-latest|openrouter.ai|1048576|131072|1|MoonshotAI: Kimi Latest|0.192 15.9 0.182 0
~moonshotai/kimi-latest:tee|openrouter.ai|1048576|65535|1|MoonshotAI: Kimi Latest (TEE)|1.85 9.5 0.140045 0
~moonshotai/kimi-pro-latest|openrouter.ai|1048576|943718|1|MoonshotAI: Kimi Pro Latest|0.2298 8.991 0.17205 0
~moonshotai/kimi-pro-latest:tee|openrouter.ai|1048576|943718|1|MoonshotAI: Kimi Pro Latest (TEE)|4 20 0.4 0
~openai/gpt-astra-latest|openrouter.ai|1050000|128000|1|OpenAI: GPT Astra Latest|8 40 0.4 10|272000 16 60 0.8 20
~openai/gpt-luna-latest|openrouter.ai|1050000|128000|1|OpenAI: GPT Luna Latest|0.1 0.5 0.01 0.125|272000 0.2 0.75 0.02 0.25
~openai/gpt-mini-latest|openrouter.ai|400000|128000|1|OpenAI: GPT Mini Latest|0.75 4.5 0.075 0
~openai/gpt-sol-latest|openrouter.ai|1050000|128000|1|OpenAI: GPT Sol Latest|2 10 0.1 2.5|272000 4 15 0.2 5
~openai/gpt-terra-latest|openrouter.ai|1050000|128000|1|OpenAI: GPT Terra Latest|1 5 0.05 1.25|272000 2 7.5 0.1 2.5
~recursive/flint-latest:free|openrouter.ai|262144|235929|0|Recursive: Flint Latest (free)|0 0 0 0
~x-ai/grok-latest|openrouter.ai|500000|450000|1|xAI: Grok Latest|2 6 0.5 0|200000 4 12 1 0
~z-ai/glm-flash-latest|openrouter.ai|1048576|943718|1|Z.ai: GLM Flash Latest|0.042 0.184 0.041 0
~z-ai/glm-flash-latest:tee|openrouter.ai|1048576|943718|1|Z.ai: GLM Flash Latest (TEE)|0.08 0.5 0.012 0
~z-ai/glm-latest|openrouter.ai|1048576|943718|1|Z.ai: GLM Latest|1.4 4.4 0.26 0
~z-ai/glm-latest:free|openrouter.ai|1048576|943718|0|Z.ai: GLM Latest (free)|0 0 0 0
~z-ai/glm-latest:tee|openrouter.ai|1048576|943718|0|Z.ai: GLM Latest (TEE)|1.8 5.75 0.45 0
aion-labs/aion-2.0|openrouter.ai|131072|32768|0|AionLabs: Aion-2.0|0.8 1.6 0.2 0
aion-labs/aion-3.0|openrouter.ai|131072|32768|0|AionLabs: Aion-3.0|3 6 0.75 0
aion-labs/aion-3.0-mini|openrouter.ai|131072|32768|0|AionLabs: Aion-3.0-Mini|0.7 1.4 0.18 0
aion-labs/aion-3.5|openrouter.ai|262144|32768|0|AionLabs: Aion 3.5|3 6 0.75 0
aion-labs/aion-3.5-mini|openrouter.ai|262144|32768|0|AionLabs: Aion 3.5 Mini|0.7 1.4 0.18 0
amazon/ergo-1.0|openrouter.ai|1048568|131072|0|Amazon Ergo|1 3 0.03 0
amazon/ergo-1.0:batch|openrouter.ai|1048576|131072|0|Amazon Ergo (batch)|0.5 1.5 0.015 0
amazon/ergo-1.0:tee|openrouter.ai|1048576|131072|0|Amazon Ergo (TEE)|0.85 2.65 0.028475 0
amazon/nova-2-lite-v1|openrouter.ai|1000000|65535|1|Amazon: Nova 2 Lite|0.33 2.75 0 0
amazon/nova-lite-v1|openrouter.ai|300000|5120|1|Amazon: Nova Lite 1.0|0.06 0.24 0 0
amazon/nova-micro-v1|openrouter.ai|128000|5120|0|Amazon: Nova Micro 1.0|0.035 0.14 0 0
amazon/nova-pro-v1|openrouter.ai|300000|5120|1|Amazon: Nova Pro 1.0|0.8 3.2 0 0
anthropic/claude-fable-5:batch|openrouter.ai|1000000|128000|1|Anthropic: Claude Fable 5 (batch)|5 25 0.5 6.25
anthropic/claude-fable-5.1:batch|openrouter.ai|1000000|128000|1|Anthropic: Claude Fable 5.1 (batch)|5 25 0.125 6.25
anthropic/claude-fable-5.2:batch|openrouter.ai|1000000|128000|1|Anthropic: Claude Fable 5.2 (batch)|4 20 0.1 5
anthropic/claude-haiku-4.5:batch|openrouter.ai|200000|64000|1|Anthropic: Claude Haiku 4.5 (batch)|0.5 2.5 0.05 0.625
anthropic/claude-haiku-5.5:batch|openrouter.ai|1000000|128000|1|Anthropic: Claude Haiku 5.5 (batch)|0.05 0.25 0.005 0.0625|100000 0.25 1.25 0.025 0.3125
anthropic/claude-opus-4.1:batch|openrouter.ai|200000|32000|1|Anthropic: Claude Opus 4.1 (batch)|7.5 37.5 0.75 9.375
anthropic/claude-opus-4.5:batch|openrouter.ai|200000|64000|1|Anthropic: Claude Opus 4.5 (batch)|2.5 12.5 0.25 3.125
anthropic/claude-opus-4.6:batch|openrouter.ai|1000000|128000|1|Anthropic: Claude Opus 4.6 (batch)|2.5 12.5 0.25 3.125
anthropic/claude-opus-4.7:batch|openrouter.ai|1000000|128000|1|Anthropic: Claude Opus 4.7 (batch)|2.5 12.5 0.25 3.125
anthropic/claude-opus-4.8:batch|openrouter.ai|1000000|128000|1|Anthropic: Claude Opus 4.8 (batch)|2.5 12.5 0.25 3.125
anthropic/claude-opus-5:batch|openrouter.ai|1000000|128000|1|Anthropic: Claude Opus 5 (batch)|2.5 12.5 0.25 3.125
anthropic/claude-opus-5.5:batch|openrouter.ai|1000000|128000|1|Anthropic: Claude Opus 5.5 (batch)|2 10 0.1 2.5
anthropic/claude-sonnet-4.6:batch|openrouter.ai|1000000|128000|1|Anthropic: Claude Sonnet 4.6 (batch)|1.5 7.5 0.15 1.875
anthropic/claude-sonnet-5:batch|openrouter.ai|1000000|128000|1|Anthropic: Claude Sonnet 5 (batch)|1 5 0.1 1.25
anthropic/claude-sonnet-5.5:batch|openrouter.ai|1000000|128000|1|Anthropic: Claude Sonnet 5.5 (batch)|1 5 0.05 1.25
auto|openrouter.ai|2000000|30000|1|Auto|0 0 0 0
baidu/ernie-5.5-flash-preview|openrouter.ai|1024000|921600|0|Baidu: ERNIE-5.5-Flash-Preview|0.28 1.13 0.028 0
baidu/ernie-light-dt-1.0-intl|openrouter.ai|1024000|131072|0|Baidu: ERNIE-Light-DT-1.0|1.13 3.94 0.113 0
bytedance-seed/seed-2-1-turbo|openrouter.ai|262144|235929|1|ByteDance Seed: Seed 2.1 Turbo|0.5 2.5 0 0
bytedance-seed/seed-2.0-lite|openrouter.ai|262144|131072|1|ByteDance Seed: Seed-2.0-Lite|0.25 2 0 0|128000 0.5 4 0 0
bytedance-seed/seed-2.0-mini|openrouter.ai|262144|131072|1|ByteDance Seed: Seed-2.0-Mini|0.1 0.4 0 0|128000 0.2 0.8 0 0
cohere/command-a|openrouter.ai|256000|8192|0|Cohere: Command A|2.5 10 0 0
cohere/command-a-plus|openrouter.ai|192000|64000|1|Cohere: Command A+|0.3 1.5 0.15 0
cohere/command-r-08-2024|openrouter.ai|128000|4000|0|Cohere: Command R (08-2024)|0.15 0.6 0 0
cohere/command-r-plus-08-2024|openrouter.ai|128000|4000|0|Cohere: Command R+ (08-2024)|2.5 10 0 0
cohere/command-r7b-12-2024|openrouter.ai|128000|4000|0|Cohere: Command R7B (12-2024)|0.0375 0.15 0 0
deepseek/deepseek-chat|openrouter.ai|128000|16000|0|DeepSeek: DeepSeek V3|0.2574 1.0287 0 0
deepseek/deepseek-chat-v3-0324|openrouter.ai|163840|147456|0|DeepSeek: DeepSeek V3 0324|0.25 1 0 0
deepseek/deepseek-chat-v3.1|openrouter.ai|163840|147456|0|DeepSeek: DeepSeek V3.1|0.25 0.95 0.13 0
deepseek/deepseek-r1-0528|openrouter.ai|163840|32768|0|DeepSeek: R1 0528|0.5 2.15 0.35 0
deepseek/deepseek-v3.1-terminus|openrouter.ai|163840|147456|0|DeepSeek: DeepSeek V3.1 Terminus|0.27 1 0 0
deepseek/deepseek-v3.2|openrouter.ai|163840|147456|0|DeepSeek: DeepSeek V3.2|0.26 0.38 0.13 0
deepseek/deepseek-v3.2-exp|openrouter.ai|163840|147456|0|DeepSeek: DeepSeek V3.2 Exp|0.27 0.41 0 0
deepseek/deepseek-v4-flash|openrouter.ai|1048576|393216|0|DeepSeek: DeepSeek V4 Flash 0423|0.09 0.18 0.018 0
deepseek/deepseek-v4-flash-0731|openrouter.ai|1048576|384000|0|DeepSeek: DeepSeek V4 Flash 0731|0.06 0.18 0.015 0
deepseek/deepseek-v4-flash-0731:batch|openrouter.ai|1048576|384000|0|DeepSeek: DeepSeek V4 Flash 0731 (batch)|0.048 0.144 0.012 0
deepseek/deepseek-v4-flash-vision-exp|openrouter.ai|1048576|262144|1|DeepSeek: DeepSeek V4 Flash Vision Exp|0.2156 0.6468 0.00686 0
deepseek/deepseek-v4-pro|openrouter.ai|1048576|393216|0|DeepSeek: DeepSeek V4 Pro 0423|0.74374 1.5099 0.21 0
deepseek/deepseek-v4-pro-0813|openrouter.ai|1048576|393216|0|DeepSeek: DeepSeek V4 Pro 0813|0.66 1.98 0.022 0
deepseek/deepseek-v4.1-flash|openrouter.ai|1048576|943718|1|DeepSeek: DeepSeek V4.1 Flash|0.13 0.59 0.002 0
deepseek/deepseek-v4.1-flash-1017|openrouter.ai|1048576|393216|1|DeepSeek: DeepSeek V4.1 Flash 1017|0.098 0.294 0.00294 0
deepseek/deepseek-v4.1-flash-1017:batch|openrouter.ai|1048576|943718|1|DeepSeek: DeepSeek V4.1 Flash 1017 (batch)|0.035 0.149 0.0029 0
deepseek/deepseek-v4.1-flash-1017:tee|openrouter.ai|1048576|943718|1|DeepSeek: DeepSeek V4.1 Flash 1017 (TEE)|0.3 1.2 0.006 0
deepseek/deepseek-v4.1-flash-1214|openrouter.ai|1048576|943718|1|DeepSeek: DeepSeek V4.1 Flash 1214|0.034 0.6 0.0165 0
deepseek/deepseek-v4.1-flash-1214:batch|openrouter.ai|1048576|943718|1|DeepSeek: DeepSeek V4.1 Flash 1214 (batch)|0.045 0.196 0.002 0
deepseek/deepseek-v4.1-flash-1214:tee|openrouter.ai|1048576|393216|1|DeepSeek: DeepSeek V4.1 Flash 1214 (TEE)|0.55 1.4 0.077 0
deepseek/deepseek-v4.1-flash:batch|openrouter.ai|1048576|384000|1|DeepSeek: DeepSeek V4.1 Flash (batch)|0.05 0.15 0.004 0
elorian/glimpse|openrouter.ai|262144|256000|1|Elorian: Glimpse|0.6 3 0.06 0
fireworks/ember-1|openrouter.ai|1048576|943718|1|Fireworks: Ember-1|3 15 0.3 0
google/gemini-2.5-flash-lite|openrouter.ai|1048576|65535|1|Google: Gemini 2.5 Flash Lite|0.1 0.4 0.01 0.083333
google/gemini-2.5-pro-preview|openrouter.ai|1048576|65536|1|Google: Gemini 2.5 Pro Preview 06-05|1.25 10 0.125 0.375|200000 2.5 15 0.25 0.375
google/gemini-3-flash-preview|openrouter.ai|1048576|65536|1|Google: Gemini 3 Flash Preview|0.5 3 0.05 0.083333
google/gemini-3-flash-preview:batch|openrouter.ai|1048576|65536|1|Google: Gemini 3 Flash Preview (batch)|0.25 1.5 0 0
google/gemini-3-pro-image|openrouter.ai|65536|32768|1|Google: Nano Banana Pro (Gemini 3 Pro Image)|2 12 0.2 0.375
google/gemini-3.1-flash-lite|openrouter.ai|1048576|65536|1|Google: Gemini 3.1 Flash Lite|0.25 1.5 0.025 0.083333
google/gemini-3.1-flash-lite-preview|openrouter.ai|1048576|65536|1|Google: Gemini 3.1 Flash Lite Preview|0.25 1.5 0.025 0.083333
google/gemini-3.1-flash-lite:batch|openrouter.ai|1048576|65536|1|Google: Gemini 3.1 Flash Lite (batch)|0.125 0.75 0.0125 0
google/gemini-3.1-pro-preview|openrouter.ai|1048576|65536|1|Google: Gemini 3.1 Pro Preview|2 12 0.2 0.375|200000 4 18 0.4 0.375
google/gemini-3.1-pro-preview-customtools|openrouter.ai|1048576|65536|1|Google: Gemini 3.1 Pro Preview Custom Tools|2 12 0.2 0.375|200000 4 18 0.4 0.375
google/gemini-3.1-pro-preview:batch|openrouter.ai|1048576|65536|1|Google: Gemini 3.1 Pro Preview (batch)|1 6 0 0|200000 2 9 0 0
google/gemini-3.5-flash|openrouter.ai|1048576|65536|1|Google: Gemini 3.5 Flash|1.5 9 0.15 0.083333
google/gemini-3.5-flash-lite|openrouter.ai|1048576|65536|1|Google: Gemini 3.5 Flash Lite|0.3 2.5 0.03 0.083333
google/gemini-3.5-flash-lite:batch|openrouter.ai|1048576|65536|1|Google: Gemini 3.5 Flash Lite (batch)|0.15 1.25 0.015 0
google/gemini-3.5-flash:batch|openrouter.ai|1048576|65536|1|Google: Gemini 3.5 Flash (batch)|0.75 4.5 0.075 0
google/gemini-3.6-flash|openrouter.ai|1048576|65536|1|Google: Gemini 3.6 Flash|0.75 3.75 0.075 0.041667
google/gemini-3.6-flash:batch|openrouter.ai|1048576|65536|1|Google: Gemini 3.6 Flash (batch)|0.375 1.875 0.0375 0.041667
google/gemini-3.7-flash|openrouter.ai|1048576|65536|1|Google: Gemini 3.7 Flash|0.75 3.75 0.075 0.041667
google/gemini-3.7-flash:batch|openrouter.ai|1048576|65536|1|Google: Gemini 3.7 Flash (batch)|0.375 1.875 0.0375 0.041667
google/gemini-3.8-flash|openrouter.ai|1048576|65536|1|Google: Gemini 3.8 Flash|0.825 4.125 0.0825 0.041667
google/gemini-3.8-flash:batch|openrouter.ai|1048576|65536|1|Google: Gemini 3.8 Flash (batch)|0.375 1.875 0.0375 0.041667
google/gemini-4-argon|openrouter.ai|1048576|943718|1|Google: Gemini 4 Argon|4 20 0.2 0
google/gemini-4-argon:batch|openrouter.ai|1048576|32768|1|Google: Gemini 4 Argon (batch)|2 10 0.1 0
google/gemini-4-carbon|openrouter.ai|1048576|943718|1|Google: Gemini 4 Carbon|4 20 0.2 0
google/gemini-4-carbon:batch|openrouter.ai|1048576|943718|1|Google: Gemini 4 Carbon (batch)|2 10 0.1 0
google/gemini-4-hydrogen|openrouter.ai|1048576|943718|1|Google: Gemini 4 Hydrogen|1.5 7.5 0.075 0
google/gemini-4-hydrogen:batch|openrouter.ai|1048576|943718|1|Google: Gemini 4 Hydrogen (batch)|0.75 3.75 0.0375 0
google/gemini-4-neon|openrouter.ai|1048576|943718|1|Google: Gemini 4 Neon|3 15 0.15 0
google/gemini-4-neon:batch|openrouter.ai|1048576|943718|1|Google: Gemini 4 Neon (batch)|1.5 7.5 0.075 0
google/gemini-helium|openrouter.ai|1048576|65536|1|Google: Gemini Helium|1.5 7.5 0.075 0
google/gemini-helium:batch|openrouter.ai|1048576|65536|1|Google: Gemini Helium (batch)|0.75 3.75 0.0375 0
google/gemini-nano-banana-2.1|openrouter.ai|65536|58982|1|Google: Nano Banana 2.1|1.5 7.5 0 0
google/gemini-nano-banana-2.1:batch|openrouter.ai|65536|58982|1|Google: Nano Banana 2.1 (batch)|0.75 3.75 0.075 0
google/gemini-nano-banana-3|openrouter.ai|131072|65536|1|Google: Nano Banana 3|1.5 7.5 0 0
google/gemma-3-12b-it|openrouter.ai|131072|16384|1|Google: Gemma 3 12B|0.05 0.15 0 0
google/gemma-3-27b-it|openrouter.ai|131072|16384|1|Google: Gemma 3 27B|0.08 0.16 0 0
google/gemma-4-26b-a4b-it|openrouter.ai|262144|235929|1|Google: Gemma 4 26B A4B |0.06375 0.19125 0.031875 0
google/gemma-4-26b-a4b-it:free|openrouter.ai|262144|32768|1|Google: Gemma 4 26B A4B  (free)|0 0 0 0
google/gemma-4-26b-a4b-it:tee|openrouter.ai|262144|235929|1|Google: Gemma 4 26B A4B  (TEE)|0.032 0.117 0.00864 0
google/gemma-4-31b-it|openrouter.ai|262144|16384|1|Google: Gemma 4 31B|0.2 0.4 0 0
google/gemma-4-31b-it:free|openrouter.ai|262144|32768|1|Google: Gemma 4 31B (free)|0 0 0 0
google/gemma-4-31b-it:tee|openrouter.ai|262144|235929|1|Google: Gemma 4 31B (TEE)|0.096 0.296 0.05664 0
ibm-granite/granite-4.2-8b|openrouter.ai|131072|117964|0|IBM: Granite 4.2 8B|0.06 0.15 0.015 0
inclusionai/ling-3.0-flash|openrouter.ai|262144|32768|0|inclusionAI: Ling 3.0 Flash|0.021 0.063 0.0042 0
inclusionai/ling-3.1-flash|openrouter.ai|1048576|262144|0|inclusionAI: Ling 3.1 Flash|0.075 0.225 0.015 0
inclusionai/ling-3.2-air|openrouter.ai|262144|32768|1|inclusionAI: Ling 3.2 Air|0.5 1 0.05 0
inclusionai/ling-3.2-flash|openrouter.ai|262144|235929|1|inclusionAI: Ling 3.2 Flash|0.3 0.9 0.06 0
inclusionai/lingsante-3.1-air-vl|openrouter.ai|131072|32768|1|inclusionAI: LingSante 3.1 Air VL|0.12 0.36 0.024 0
kt/midm-k-3.0-pro|openrouter.ai|261795|235615|0|KT: Mi:dm K 3.0 Pro|0.2 0.8 0.04 0
liquid/lfm-2.5-24b-a2b|openrouter.ai|128000|8192|0|LiquidAI: LFM2.5-24B-A2B|0.05 0.7 0.025 0
liquid/lfm-3-1.7b|openrouter.ai|262144|8192|0|LiquidAI: LFM3-1.7B|0.08 0.2 0.02 0
liquid/lfm-3-1.7b:free|openrouter.ai|262144|8192|0|LiquidAI: LFM3-1.7B (free)|0 0 0 0
meta-llama/llama-3.1-70b-instruct|openrouter.ai|131072|8192|0|Meta: Llama 3.1 70B Instruct|0.72 0.72 0 0
meta-llama/llama-3.1-8b-instruct|openrouter.ai|131072|117964|0|Meta: Llama 3.1 8B Instruct|0.05 0.08 0.025 0
meta-llama/llama-3.3-70b-instruct|openrouter.ai|131072|32768|0|Meta: Llama 3.3 70B Instruct|0.59 0.79 0.295 0
meta-llama/llama-4-maverick|openrouter.ai|524288|32768|1|Meta: Llama 4 Maverick|0.35 1 0.17 0
meta-llama/llama-4-scout|openrouter.ai|327680|16384|1|Meta: Llama 4 Scout|0.1 0.3 0 0
meta/muse-ember|openrouter.ai|1048576|524288|1|Meta: Muse Ember|0.1 0.5 0.004 0
meta/muse-ember-1.1|openrouter.ai|1048576|943718|1|Meta: Muse Ember 1.1|0.07 0.35 0.002 0
meta/muse-glimmer-1.5|openrouter.ai|1048576|943718|1|Meta: Muse Glimmer 1.5|0.3 1.2 0.04 0
meta/muse-glimmer-30b|openrouter.ai|131072|16384|1|Meta: Muse Glimmer 30B|0.3 1.2 0.04 0
meta/muse-glimmer-30b:batch|openrouter.ai|131072|16384|1|Meta: Muse Glimmer 30B (batch)|0.24 0.96 0.032 0
meta/muse-spark-1.1|openrouter.ai|1048576|943718|1|Meta: Muse Spark 1.1|1.25 4.25 0.15 0
meta/muse-spark-1.2|openrouter.ai|1048576|943718|1|Meta: Muse Spark 1.2|1.25 4.25 0.15 0
meta/muse-spark-1.3|openrouter.ai|1048576|943718|1|Meta: Muse Spark 1.3|1.25 4.25 0.15 0
meta/muse-spark-open|openrouter.ai|1048576|943718|1|Meta: Muse Spark Open|1.25 4.25 0.15 0
meta/muse-wonder|openrouter.ai|1048576|943718|1|Meta: Muse Wonder|4 20 0.2 0
minimax/minimax-m2.5|openrouter.ai|65536|58982|0|MiniMax: MiniMax M2.5|0.3 1.2 0.06 0
minimax/minimax-m2.7|openrouter.ai|196608|131072|0|MiniMax: MiniMax M2.7|0.6 1.8 0 0
minimax/minimax-m3|openrouter.ai|524288|512000|1|MiniMax: MiniMax M3|0.3 1.2 0.06 0
minimax/minimax-m3:batch|openrouter.ai|524288|512000|1|MiniMax: MiniMax M3 (batch)|0.224 0.88 0.0448 0
minimax/minimax-m3.1-flash|openrouter.ai|1048576|524288|1|MiniMax: MiniMax M3.1 Flash|0.075 0.3 0.0075 0
minimax/minimax-m4|openrouter.ai|1048576|943718|1|MiniMax: MiniMax M4|0.8 3.1 0.05 0
mistralai/codestral-2508|openrouter.ai|256000|204800|0|Mistral: Codestral 2508|0.3 0.9 0.03 0
mistralai/codestral-2508:batch|openrouter.ai|256000|204800|0|Mistral: Codestral 2508 (batch)|0.15 0.45 0.015 0
mistralai/ministral-14b-2512|openrouter.ai|262144|209715|1|Mistral: Ministral 3 14B 2512|0.2 0.2 0.02 0
mistralai/ministral-3b-2512|openrouter.ai|131072|104857|1|Mistral: Ministral 3 3B 2512|0.1 0.1 0.01 0
mistralai/ministral-8b-2512|openrouter.ai|262144|209715|1|Mistral: Ministral 3 8B 2512|0.15 0.15 0.015 0
mistralai/ministral-8b-2512:batch|openrouter.ai|262144|209715|1|Mistral: Ministral 3 8B 2512 (batch)|0.075 0.075 0.0075 0
mistralai/mistral-5-flash|openrouter.ai|1048576|262144|1|Mistral: Mistral 5 Flash|0.084 0.24 0.01 0
mistralai/mistral-5-nano|openrouter.ai|1048576|262144|1|Mistral: Mistral 5 Nano|0.042 0.12 0.005 0
mistralai/mistral-large-2512|openrouter.ai|262144|209715|1|Mistral: Mistral Large 3 2512|0.5 1.5 0.05 0
mistralai/mistral-large-2512:batch|openrouter.ai|262144|209715|1|Mistral: Mistral Large 3 2512 (batch)|0.25 0.75 0.025 0
mistralai/mistral-large-4-0|openrouter.ai|1048576|262144|1|Mistral: Mistral Large 4|0.7 2.1 0.07 0
mistralai/mistral-medium-3-5|openrouter.ai|262144|209715|1|Mistral: Mistral Medium 3.5|1.5 7.5 0 0
mistralai/mistral-medium-3-5:batch|openrouter.ai|262144|209715|1|Mistral: Mistral Medium 3.5 (batch)|0.75 3.75 0 0
mistralai/mistral-nemo|openrouter.ai|131072|16384|0|Mistral: Mistral Nemo|0.029 0.03 0 0
mistralai/mistral-small-2603|openrouter.ai|262144|209715|1|Mistral: Mistral Small 4|0.15 0.6 0.015 0
mistralai/mistral-small-2603:batch|openrouter.ai|262144|209715|1|Mistral: Mistral Small 4 (batch)|0.075 0.3 0.0075 0
mistralai/mistral-small-3.1-24b-instruct|openrouter.ai|128000|102400|1|Mistral: Mistral Small 3.1 24B|0.351 0.555 0 0
mistralai/mistral-small-3.2-24b-instruct|openrouter.ai|128000|16384|1|Mistral: Mistral Small 3.2 24B|0.075 0.2 0 0
mistralai/voxtral-small-24b-2507|openrouter.ai|32768|26214|0|Mistral: Voxtral Small 24B 2507|0.1 0.3 0.01 0
moonshotai/kimi-k2.5|openrouter.ai|262144|4096|1|MoonshotAI: Kimi K2.5|0.41 2.06 0.07 0
moonshotai/kimi-k2.6|openrouter.ai|262144|235929|1|MoonshotAI: Kimi K2.6|0.65 3.41 0.15 0
moonshotai/kimi-k2.7-code|openrouter.ai|262144|235929|1|MoonshotAI: Kimi K2.7 Code|0.63 3.5 0.15 0
moonshotai/kimi-k3|openrouter.ai|1048576|131072|1|MoonshotAI: Kimi K3|0.192 15.9 0.182 0
moonshotai/kimi-k3:batch|openrouter.ai|1048576|16384|1|MoonshotAI: Kimi K3 (batch)|2.28 11.4 0.228 0
moonshotai/kimi-k3:tee|openrouter.ai|1048576|65535|1|MoonshotAI: Kimi K3 (TEE)|1.85 9.5 0.140045 0
moonshotai/kimi-k3.1-pro|openrouter.ai|1048576|131072|1|MoonshotAI: Kimi K3.1 Pro|0.2298 8.991 0.17205 0
moonshotai/kimi-k3.1-pro:batch|openrouter.ai|1048576|131072|1|MoonshotAI: Kimi K3.1 Pro (batch)|0.372 5.583 0.1 0
moonshotai/kimi-k3.1-pro:tee|openrouter.ai|1048576|131072|1|MoonshotAI: Kimi K3.1 Pro (TEE)|4 20 0.4 0
motif-technologies/motif-3|openrouter.ai|262144|235929|0|Motif Technologies: Motif 3|0.3 1.2 0.06 0
nex-agi/nex-ic|openrouter.ai|262144|235929|1|Nex AGI: Nex-IC|0.6 2.4 0.012 0
nvidia/nemotron-3-nano-30b-a3b|openrouter.ai|262144|235929|0|NVIDIA: Nemotron 3 Nano 30B A3B|0.06 0.24 0.012 0
nvidia/nemotron-3-nano-omni-30b-a3b-reasoning:free|openrouter.ai|256000|65536|1|NVIDIA: Nemotron 3 Nano Omni (free)|0 0 0 0
nvidia/nemotron-3-super-120b-a12b|openrouter.ai|262144|16384|0|NVIDIA: Nemotron 3 Super|0.075 0.4 0 0
nvidia/nemotron-3-ultra-550b-a55b|openrouter.ai|262144|235929|0|NVIDIA: Nemotron 3 Ultra|0.3 1.2 0.06 0
nvidia/nemotron-3-ultra-550b-a55b:free|openrouter.ai|1000000|65536|0|NVIDIA: Nemotron 3 Ultra (free)|0 0 0 0
nvidia/nemotron-3.5-lightning|openrouter.ai|262144|235929|0|NVIDIA: Nemotron 3.5 Lightning|0.025 0.1 0.005 0
nvidia/nemotron-3.5-lightning:free|openrouter.ai|1000000|65536|0|NVIDIA: Nemotron 3.5 Lightning (free)|0 0 0 0
nvidia/nemotron-3.5-super-vl|openrouter.ai|1048576|943718|1|NVIDIA: Nemotron 3.5 Super VL|0.15 0.47 0.02 0
nvidia/nemotron-3.5-super-vl:free|openrouter.ai|1000000|131072|1|NVIDIA: Nemotron 3.5 Super VL (free)|0 0 0 0
openai/gpt-4.1|openrouter.ai|1047576|32768|1|OpenAI: GPT-4.1|2 8 0.5 0
openai/gpt-4.1-mini|openrouter.ai|1047576|32768|1|OpenAI: GPT-4.1 Mini|0.4 1.6 0.1 0
openai/gpt-4.1-mini:batch|openrouter.ai|1047576|32768|1|OpenAI: GPT-4.1 Mini (batch)|0.2 0.8 0 0
openai/gpt-4.1-nano|openrouter.ai|1047576|942818|1|OpenAI: GPT-4.1 Nano|0.1 0.4 0.03 0
openai/gpt-4.1:batch|openrouter.ai|1047576|32768|1|OpenAI: GPT-4.1 (batch)|1 4 0 0
openai/gpt-4o|openrouter.ai|128000|16384|1|OpenAI: GPT-4o|2.5 10 1.25 0
openai/gpt-4o-2024-05-13|openrouter.ai|128000|4096|1|OpenAI: GPT-4o (2024-05-13)|5 15 0 0
openai/gpt-4o-2024-08-06|openrouter.ai|128000|16384|1|OpenAI: GPT-4o (2024-08-06)|2.5 10 1.25 0
openai/gpt-4o-2024-11-20|openrouter.ai|128000|16384|1|OpenAI: GPT-4o (2024-11-20)|2.5 10 1.25 0
openai/gpt-4o-mini|openrouter.ai|128000|16384|1|OpenAI: GPT-4o-mini|0.15 0.6 0.075 0
openai/gpt-4o-mini-2024-07-18|openrouter.ai|128000|16384|1|OpenAI: GPT-4o-mini (2024-07-18)|0.15 0.6 0.075 0
openai/gpt-4o-mini:batch|openrouter.ai|128000|16384|1|OpenAI: GPT-4o-mini (batch)|0.075 0.3 0 0
openai/gpt-4o:batch|openrouter.ai|128000|16384|1|OpenAI: GPT-4o (batch)|1.25 5 0 0
openai/gpt-5|openrouter.ai|400000|128000|1|OpenAI: GPT-5|1.25 10 0.125 0
openai/gpt-5-mini|openrouter.ai|400000|360000|1|OpenAI: GPT-5 Mini|0.25 2 0.03 0
openai/gpt-5-nano|openrouter.ai|400000|360000|1|OpenAI: GPT-5 Nano|0.05 0.4 0.01 0
openai/gpt-5.1|openrouter.ai|400000|128000|1|OpenAI: GPT-5.1|1.25 10 0.125 0
openai/gpt-5.1-codex|openrouter.ai|400000|128000|1|OpenAI: GPT-5.1-Codex|1.25 10 0.13 0
openai/gpt-5.1-codex-max|openrouter.ai|400000|128000|1|OpenAI: GPT-5.1-Codex-Max|1.25 10 0.125 0
openai/gpt-5.1-codex-mini|openrouter.ai|400000|128000|1|OpenAI: GPT-5.1-Codex-Mini|0.25 2 0.03 0
openai/gpt-5.1:batch|openrouter.ai|400000|128000|1|OpenAI: GPT-5.1 (batch)|0.625 5 0.0625 0
openai/gpt-5.2|openrouter.ai|400000|128000|1|OpenAI: GPT-5.2|1.75 14 0.175 0
openai/gpt-5.2-chat|openrouter.ai|128000|32000|1|OpenAI: GPT-5.2 Chat|1.75 14 0.175 0
openai/gpt-5.2-codex|openrouter.ai|400000|128000|1|OpenAI: GPT-5.2-Codex|1.75 14 0.175 0
openai/gpt-5.2-pro|openrouter.ai|400000|128000|1|OpenAI: GPT-5.2 Pro|21 168 0 0
openai/gpt-5.2-pro:batch|openrouter.ai|400000|128000|1|OpenAI: GPT-5.2 Pro (batch)|10.5 84 0 0
openai/gpt-5.2:batch|openrouter.ai|400000|128000|1|OpenAI: GPT-5.2 (batch)|0.875 7 0.0875 0
openai/gpt-5.3-codex|openrouter.ai|400000|128000|1|OpenAI: GPT-5.3-Codex|1.75 14 0.175 0
openai/gpt-5.4|openrouter.ai|1050000|128000|1|OpenAI: GPT-5.4|2.5 15 0.25 0|272000 5 22.5 0.5 0
openai/gpt-5.4-mini|openrouter.ai|400000|128000|1|OpenAI: GPT-5.4 Mini|0.75 4.5 0.075 0
openai/gpt-5.4-mini:batch|openrouter.ai|400000|128000|1|OpenAI: GPT-5.4 Mini (batch)|0.375 2.25 0.0375 0
openai/gpt-5.4-nano|openrouter.ai|400000|128000|1|OpenAI: GPT-5.4 Nano|0.2 1.25 0.02 0
openai/gpt-5.4-nano:batch|openrouter.ai|400000|128000|1|OpenAI: GPT-5.4 Nano (batch)|0.1 0.625 0.01 0
openai/gpt-5.4-pro|openrouter.ai|1050000|128000|1|OpenAI: GPT-5.4 Pro|30 180 0 0|272000 60 270 0 0
openai/gpt-5.4-pro:batch|openrouter.ai|1050000|128000|1|OpenAI: GPT-5.4 Pro (batch)|15 90 0 0|272000 30 135 0 0
openai/gpt-5.4:batch|openrouter.ai|1050000|128000|1|OpenAI: GPT-5.4 (batch)|1.25 7.5 0.125 0|272000 2.5 11.25 0.25 0
openai/gpt-5.5|openrouter.ai|1050000|128000|1|OpenAI: GPT-5.5|5 30 0.5 0|272000 10 45 1 0
openai/gpt-5.5-pro|openrouter.ai|1050000|128000|1|OpenAI: GPT-5.5 Pro|30 180 0 0|272000 60 270 0 0
openai/gpt-5.5-pro:batch|openrouter.ai|1050000|128000|1|OpenAI: GPT-5.5 Pro (batch)|15 90 0 0|272000 30 135 0 0
openai/gpt-5.5:batch|openrouter.ai|1050000|128000|1|OpenAI: GPT-5.5 (batch)|2.5 15 0.25 0|272000 5 22.5 0.5 0
openai/gpt-5.6-cyber|openrouter.ai|400000|128000|1|OpenAI: GPT-5.6 Cyber|12.5 75 1.25 15.625|272000 25 112.5 2.5 31.25
openai/gpt-5.6-luna|openrouter.ai|1050000|128000|1|OpenAI: GPT-5.6 Luna|0.2 1.2 0.02 0.25|272000 0.4 1.8 0.04 0.5
openai/gpt-5.6-luna-pro|openrouter.ai|1050000|128000|1|OpenAI: GPT-5.6 Luna Pro|0.2 1.2 0.02 0.25|272000 0.4 1.8 0.04 0.5
openai/gpt-5.6-luna-pro:batch|openrouter.ai|1050000|128000|1|OpenAI: GPT-5.6 Luna Pro (batch)|0.1 0.6 0.01 0.125|272000 0.2 0.9 0.02 0.25
openai/gpt-5.6-luna:batch|openrouter.ai|1050000|128000|1|OpenAI: GPT-5.6 Luna (batch)|0.1 0.6 0.01 0.125|272000 0.2 0.9 0.02 0.25
openai/gpt-5.6-sol|openrouter.ai|1050000|128000|1|OpenAI: GPT-5.6 Sol|5 30 0.5 6.25|272000 10 45 1 12.5
openai/gpt-5.6-sol-pro|openrouter.ai|1050000|128000|1|OpenAI: GPT-5.6 Sol Pro|5 30 0.5 6.25|272000 10 45 1 12.5
openai/gpt-5.6-sol-pro:batch|openrouter.ai|1050000|128000|1|OpenAI: GPT-5.6 Sol Pro (batch)|2.5 15 0.25 3.125|272000 5 22.5 0.5 6.25
openai/gpt-5.6-sol:batch|openrouter.ai|1050000|128000|1|OpenAI: GPT-5.6 Sol (batch)|2.5 15 0.25 3.125|272000 5 22.5 0.5 6.25
openai/gpt-5.6-terra|openrouter.ai|1050000|128000|1|OpenAI: GPT-5.6 Terra|2 12 0.2 2.5|272000 4 18 0.4 5
openai/gpt-5.6-terra-pro|openrouter.ai|1050000|128000|1|OpenAI: GPT-5.6 Terra Pro|2 12 0.2 2.5|272000 4 18 0.4 5
openai/gpt-5.6-terra-pro:batch|openrouter.ai|1050000|128000|1|OpenAI: GPT-5.6 Terra Pro (batch)|1 6 0.1 1.25|272000 2 9 0.2 2.5
openai/gpt-5.6-terra:batch|openrouter.ai|1050000|128000|1|OpenAI: GPT-5.6 Terra (batch)|1 6 0.1 1.25|272000 2 9 0.2 2.5
openai/gpt-6-astra|openrouter.ai|1050000|128000|1|OpenAI: GPT-6 Astra|10 50 1 12.5|272000 20 75 2 25
openai/gpt-6-astra-pro|openrouter.ai|1050000|128000|1|OpenAI: GPT-6 Astra Pro|10 50 1 12.5|272000 20 75 2 25
openai/gpt-6-astra-pro:batch|openrouter.ai|1050000|128000|1|OpenAI: GPT-6 Astra Pro (batch)|5 25 0.5 6.25|272000 10 37.5 1 12.5
openai/gpt-6-astra:batch|openrouter.ai|1050000|128000|1|OpenAI: GPT-6 Astra (batch)|5 25 0.5 6.25|272000 10 37.5 1 12.5
openai/gpt-6-luna|openrouter.ai|1050000|128000|1|OpenAI: GPT-6 Luna|0.1 0.5 0.01 0.125|272000 0.2 0.75 0.02 0.25
openai/gpt-6-luna-pro|openrouter.ai|1050000|128000|1|OpenAI: GPT-6 Luna Pro|0.1 0.5 0.01 0.125|272000 0.2 0.75 0.02 0.25
openai/gpt-6-luna-pro:batch|openrouter.ai|1050000|128000|1|OpenAI: GPT-6 Luna Pro (batch)|0.05 0.25 0.005 0.0625|272000 0.1 0.375 0.01 0.125
openai/gpt-6-luna:batch|openrouter.ai|1050000|128000|1|OpenAI: GPT-6 Luna (batch)|0.05 0.25 0.005 0.0625|272000 0.1 0.375 0.01 0.125
openai/gpt-6-sol|openrouter.ai|1050000|128000|1|OpenAI: GPT-6 Sol|2 10 0.2 2.5|272000 4 15 0.4 5
openai/gpt-6-sol-pro|openrouter.ai|1050000|128000|1|OpenAI: GPT-6 Sol Pro|2 10 0.2 2.5|272000 4 15 0.4 5
openai/gpt-6-sol-pro:batch|openrouter.ai|1050000|128000|1|OpenAI: GPT-6 Sol Pro (batch)|1 5 0.1 1.25|272000 2 7.5 0.2 2.5
openai/gpt-6-sol:batch|openrouter.ai|1050000|128000|1|OpenAI: GPT-6 Sol (batch)|1 5 0.1 1.25|272000 2 7.5 0.2 2.5
openai/gpt-6.1-sol|openrouter.ai|1050000|128000|1|OpenAI: GPT-6.1 Sol|2 10 0.1 2.5|272000 4 15 0.2 5
openai/gpt-6.1-sol-pro|openrouter.ai|1050000|128000|1|OpenAI: GPT-6.1 Sol Pro|2 10 0.1 2.5|272000 4 15 0.2 5
openai/gpt-6.1-sol-pro:batch|openrouter.ai|1050000|128000|1|OpenAI: GPT-6.1 Sol Pro (batch)|1 5 0.05 1.25|272000 2 7.5 0.1 2.5
openai/gpt-6.1-sol:batch|openrouter.ai|1050000|128000|1|OpenAI: GPT-6.1 Sol (batch)|1 5 0.05 1.25|272000 2 7.5 0.1 2.5
openai/gpt-6.1-terra|openrouter.ai|1050000|128000|1|OpenAI: GPT-6.1 Terra|1 5 0.05 1.25|272000 2 7.5 0.1 2.5
openai/gpt-6.1-terra-pro|openrouter.ai|1050000|128000|1|OpenAI: GPT-6.1 Terra Pro|1 5 0.05 1.25|272000 2 7.5 0.1 2.5
openai/gpt-6.1-terra-pro:batch|openrouter.ai|1050000|128000|1|OpenAI: GPT-6.1 Terra Pro (batch)|0.5 2.5 0.025 0.625|272000 1 3.75 0.05 1.25
openai/gpt-6.1-terra:batch|openrouter.ai|1050000|128000|1|OpenAI: GPT-6.1 Terra (batch)|0.5 2.5 0.025 0.625|272000 1 3.75 0.05 1.25
openai/gpt-6.2-astra|openrouter.ai|1050000|128000|1|OpenAI: GPT-6.2 Astra|8 40 0.4 10|272000 16 60 0.8 20
openai/gpt-6.2-astra-pro|openrouter.ai|1050000|128000|1|OpenAI: GPT-6.2 Astra Pro|8 40 0.4 10|272000 16 60 0.8 20
openai/gpt-6.2-astra-pro:batch|openrouter.ai|1050000|128000|1|OpenAI: GPT-6.2 Astra Pro (batch)|4 20 0.2 5|272000 8 30 0.4 10
openai/gpt-6.2-astra:batch|openrouter.ai|1050000|128000|1|OpenAI: GPT-6.2 Astra (batch)|4 20 0.2 5|272000 8 30 0.4 10
openai/gpt-6.2-sol|openrouter.ai|1050000|128000|1|OpenAI: GPT-6.2 Sol|2 10 0.1 2.5|272000 4 15 0.2 5
openai/gpt-6.2-sol-pro|openrouter.ai|1050000|128000|1|OpenAI: GPT-6.2 Sol Pro|2 10 0.1 2.5|272000 4 15 0.2 5
openai/gpt-6.2-sol-pro:batch|openrouter.ai|1050000|128000|1|OpenAI: GPT-6.2 Sol Pro (batch)|1 5 0.05 1.25|272000 2 7.5 0.1 2.5
openai/gpt-6.2-sol:batch|openrouter.ai|1050000|128000|1|OpenAI: GPT-6.2 Sol (batch)|1 5 0.05 1.25|272000 2 7.5 0.1 2.5
openai/gpt-6.3-astra|openrouter.ai|1050000|128000|1|OpenAI: GPT-6.3 Astra|8 40 0.4 10|272000 16 60 0.8 20
openai/gpt-6.3-astra:batch|openrouter.ai|1050000|128000|1|OpenAI: GPT-6.3 Astra (batch)|4 20 0.2 5|272000 8 30 0.4 10
openai/gpt-audio|openrouter.ai|128000|16384|0|OpenAI: GPT Audio|2.5 10 0 0
openai/gpt-audio-mini|openrouter.ai|128000|16384|0|OpenAI: GPT Audio Mini|0.6 2.4 0 0
openai/gpt-chat-latest|openrouter.ai|400000|128000|1|OpenAI: GPT Chat Latest|5 30 0.5 0
openai/gpt-oss-120b|openrouter.ai|131072|117964|0|OpenAI: gpt-oss-120b|0.037 0.17 0.0185 0
openai/gpt-oss-120b:batch|openrouter.ai|131072|117964|0|OpenAI: gpt-oss-120b (batch)|0.0296 0.136 0 0
openai/gpt-oss-20b|openrouter.ai|131072|117964|0|OpenAI: gpt-oss-20b|0.03 0.13 0.03 0
openai/gpt-oss-20b:batch|openrouter.ai|131072|117964|0|OpenAI: gpt-oss-20b (batch)|0.024 0.112 0 0
openai/gpt-oss-safeguard-20b|openrouter.ai|131072|65536|0|OpenAI: gpt-oss-safeguard-20b|0.17 0.36 0.09 0
openrouter/auto|openrouter.ai|2000000|65536|1|Auto Router|0 0 0 0
openrouter/auto-beta|openrouter.ai|2000000|65536|1|Auto Router (Beta)|0 0 0 0
openrouter/auto-code|openrouter.ai|2000000|65536|1|Auto Code|0 0 0 0
openrouter/free|openrouter.ai|200000|4096|1|Free Models Router|0 0 0 0
openrouter/fusion|openrouter.ai|1000000|30000|0|OpenRouter: Fusion|0 0 0 0
openrouter/pareto-code|openrouter.ai|2000000|4096|0|Pareto Code Router|0 0 0 0
particle-ai/particle-1|openrouter.ai|1048576|943718|1|Particle AI: Particle-1|0.07 0.5 0.03 0
perceptron/perceptron-mk1.5|openrouter.ai|36864|8192|1|Perceptron: Perceptron Mk1.5|0.15 1.5 0 0
prime-intellect/intellect-4|openrouter.ai|1048576|131072|0|Prime Intellect: INTELLECT-4|0.1 0.4 0.01 0
prime-intellect/intellect-4:free|openrouter.ai|1048576|131072|0|Prime Intellect: INTELLECT-4 (free)|0 0 0 0
prism-ml/ternary-bonsai-2-27b|openrouter.ai|262144|32768|1|PrismML: Ternary Bonsai 2 27B|0.075 0.5 0.0375 0
prism-ml/ternary-bonsai-2-9b|openrouter.ai|262144|65536|1|PrismML: Ternary Bonsai 2 9B|0.08 0.13 0.04 0
qwen/qwen-2.5-72b-instruct|openrouter.ai|32768|16384|0|Qwen2.5 72B Instruct|0.36 0.4 0 0
qwen/qwen-plus|openrouter.ai|1000000|32768|0|Qwen: Qwen-Plus|0.26 0.78 0.052 0.325|256000 0.78 2.34 0.156 0.975
qwen/qwen3-14b|openrouter.ai|40960|16384|0|Qwen: Qwen3 14B|0.12 0.24 0 0
qwen/qwen3-235b-a22b-2507|openrouter.ai|262144|235929|0|Qwen: Qwen3 235B A22B Instruct 2507|0.14 0.8 0.05 0
qwen/qwen3-30b-a3b|openrouter.ai|40960|16384|0|Qwen: Qwen3 30B A3B|0.12 0.5 0 0
qwen/qwen3-30b-a3b-instruct-2507|openrouter.ai|262144|235929|0|Qwen: Qwen3 30B A3B Instruct 2507|0.1 0.3 0.1 0
qwen/qwen3-32b|openrouter.ai|40960|16384|0|Qwen: Qwen3 32B|0.08 0.28 0 0
qwen/qwen3-coder|openrouter.ai|262144|65536|0|Qwen: Qwen3 Coder 480B A35B|0.3 1 0.1 0
qwen/qwen3-coder-30b-a3b-instruct|openrouter.ai|262144|235929|0|Qwen: Qwen3 Coder 30B A3B Instruct|0.15 0.6 0 0
qwen/qwen3-coder-flash|openrouter.ai|1000000|65536|0|Qwen: Qwen3 Coder Flash|0.195 0.975 0.039 0.24375|32000 0.325 1.625 0.065 0.40625|128000 0.52 2.6 0.104 0.65
qwen/qwen3-coder-next|openrouter.ai|262144|235929|0|Qwen: Qwen3 Coder Next|0.12 0.8 0.07 0
qwen/qwen3-next-80b-a3b-instruct|openrouter.ai|262144|235929|0|Qwen: Qwen3 Next 80B A3B Instruct|0.1 1.1 0.07 0
qwen/qwen3-vl-235b-a22b-instruct|openrouter.ai|262144|235929|1|Qwen: Qwen3 VL 235B A22B Instruct|0.21 1.9 0.1 0
qwen/qwen3-vl-30b-a3b-instruct|openrouter.ai|262144|16384|1|Qwen: Qwen3 VL 30B A3B Instruct|0.15 0.6 0 0
qwen/qwen3-vl-8b-instruct|openrouter.ai|262144|235929|1|Qwen: Qwen3 VL 8B Instruct|0.25 0.75 0.12 0
qwen/qwen3.5-122b-a10b|openrouter.ai|262144|65536|1|Qwen: Qwen3.5-122B-A10B|0.26 2.08 0 0
qwen/qwen3.5-27b|openrouter.ai|262144|81920|1|Qwen: Qwen3.5-27B|0.26 2.6 0 0
qwen/qwen3.5-27b:tee|openrouter.ai|262144|235929|1|Qwen: Qwen3.5-27B (TEE)|0.225 1.88 0.05625 0
qwen/qwen3.5-35b-a3b|openrouter.ai|262144|131072|1|Qwen: Qwen3.5-35B-A3B|0.065 0.75 0.0325 0
qwen/qwen3.5-397b-a17b|openrouter.ai|262144|81920|1|Qwen: Qwen3.5 397B A17B|0.45 3 0.22 0
qwen/qwen3.5-9b|openrouter.ai|262144|40960|1|Qwen: Qwen3.5-9B|0.081 0.119 0.073 0
qwen/qwen3.5-flash-02-23|openrouter.ai|1000000|65536|1|Qwen: Qwen3.5-Flash|0.065 0.26 0 0
qwen/qwen3.5-plus-02-15|openrouter.ai|1000000|65536|1|Qwen: Qwen3.5 Plus 2026-02-15|0.26 1.56 0 0|256000 0.325 1.95 0 0
qwen/qwen3.5-plus-20260420|openrouter.ai|1000000|65536|1|Qwen: Qwen3.5 Plus 2026-04-20|0.3 1.8 0 0.375|256000 0.375 2.25 0 0.46875
qwen/qwen3.6-27b|openrouter.ai|262144|32768|1|Qwen: Qwen3.6 27B|0.45 3.2 0.1 0
qwen/qwen3.6-27b:tee|openrouter.ai|262144|65536|1|Qwen: Qwen3.6 27B (TEE)|0.31 3.04 0.1178 0
qwen/qwen3.6-35b-a3b|openrouter.ai|262144|65536|1|Qwen: Qwen3.6 35B A3B|0.117 0.878 0.105 0
qwen/qwen3.6-flash|openrouter.ai|1000000|65536|1|Qwen: Qwen3.6 Flash|0.1875 1.125 0 0.234375|256000 0.75 3 0 0.9375
qwen/qwen3.6-plus|openrouter.ai|1000000|65536|1|Qwen: Qwen3.6 Plus|0.325 1.95 0 0.40625|256000 1.3 3.9 0 1.625
qwen/qwen3.7-flash|openrouter.ai|1000000|65536|1|Qwen: Qwen3.7 Flash|0.03 0.13 0.006 0.038|32000 0.1 0.4 0.02 0.125|256000 0.2 0.8 0.04 0.25
qwen/qwen3.7-max|openrouter.ai|1000000|131072|0|Qwen: Qwen3.7 Max|1.475 4.425 0.295 1.84375
qwen/qwen3.7-plus|openrouter.ai|1000000|131072|1|Qwen: Qwen3.7 Plus|0.32 1.28 0.064 0.4|256000 0.96 3.84 0.192 1.2
qwen/qwen3.7-plus:batch|openrouter.ai|262144|131072|1|Qwen: Qwen3.7 Plus (batch)|0.23 0.92 0 0
qwen/qwen3.8-2.4t-a95b|openrouter.ai|1000000|900000|0|Qwen: Qwen3.8 2.4T A95B|2 6 0.25 0
qwen/qwen3.8-27b|openrouter.ai|262144|235929|1|Qwen: Qwen3.8 27B|0.06 1.96 0.059 0
qwen/qwen3.8-27b:batch|openrouter.ai|262144|235929|1|Qwen: Qwen3.8 27B (batch)|0.16 2 0.04 0
qwen/qwen3.8-27b:tee|openrouter.ai|262144|65536|1|Qwen: Qwen3.8 27B (TEE)|0.04 1.25 0.01632 0
qwen/qwen3.8-flash|openrouter.ai|1000000|131072|1|Qwen: Qwen3.8 Flash|0.15 0.47 0.016 0.2
qwen/qwen3.8-max-0902|openrouter.ai|1000000|131072|1|Qwen: Qwen3.8 Max (0902)|2 6 0.25 2.5
qwen/qwen3.8-max-0902:batch|openrouter.ai|262144|131072|1|Qwen: Qwen3.8 Max (0902) (batch)|1.15 3.45 0 0
qwen/qwen3.8-max-prime|openrouter.ai|1000000|131072|1|Qwen: Qwen3.8 Max Prime|4 12 0.5 0
qwen/qwen3.8-omni-flash|openrouter.ai|1000000|131072|1|Qwen: Qwen3.8 Omni Flash|0.15 0.47 0.016 0
qwen/qwen4-35b-a3b|openrouter.ai|500000|65536|1|Qwen: Qwen4 35B A3B|0.02 0.15 0 0
qwen/qwen4-35b-a3b:batch|openrouter.ai|1048576|131072|1|Qwen: Qwen4 35B A3B (batch)|0.03 0.18 0.002 0
qwen/qwen4-35b-a3b:tee|openrouter.ai|262144|235929|1|Qwen: Qwen4 35B A3B (TEE)|0.029 0.175 0.00145 0
qwen/qwen4-max|openrouter.ai|1000000|131072|1|Qwen: Qwen4 Max|1.425 4.275 0.07125 1.78125
radixark/daisyrose-27b|openrouter.ai|262144|235929|1|RadixArk: DaisyRose 27B|0.2 2.5 0.05 0
recursive/flint-v1.1:free|openrouter.ai|262144|235929|0|Recursive: Flint 1.1 (free)|0 0 0 0
reflection/beam-1.0-501b-a23b|openrouter.ai|1048576|131072|0|Reflection: Beam 1.0 501B A23B|0.125 0.4 0.015 0
rekaai/reka-edge|openrouter.ai|16384|14745|1|Reka Edge|0.1 0.1 0 0
relace/relace-search|openrouter.ai|256000|128000|0|Relace: Relace Search|1 3 0 0
sakana/fugu-max|openrouter.ai|1000000|128000|1|Sakana: Fugu Max|2 6 0.25 0
sakana/fugu-ultra|openrouter.ai|1000000|128000|1|Sakana: Fugu Ultra|5 30 0.5 0|272000 10 45 1 0
sakana/fugu-ultra-v2|openrouter.ai|1000000|128000|1|Sakana: Fugu Ultra v2|5 30 0.5 0|272000 10 45 1 0
sakana/sakana-namazu|openrouter.ai|262144|65536|1|Sakana: Sakana Namazu|1.9 6 0.3 0
scaledown/toolcall-fast:free|openrouter.ai|100000|90000|0|ScaleDown: Toolcall Fast (free)|0 0 0 0
scaledown/toolcall:free|openrouter.ai|1000000|900000|0|ScaleDown: Toolcall (free)|0 0 0 0
stepfun/step-3.7-flash|openrouter.ai|256000|230400|1|StepFun: Step 3.7 Flash|0.2 1.15 0.04 0
stepfun/step-5|openrouter.ai|1000000|64000|1|StepFun: Step 5|1 2.7 0.1 0
subquadratic/subq-savant-1.5|openrouter.ai|4194304|32768|1|Subquadratic: SubQ Savant 1.5|0.05 0.25 0.005 0
tencent/hy4|openrouter.ai|1048576|65536|1|Tencent: Hy4|0.417 1.2505 0.021 0
tencent/hy4-flash|openrouter.ai|1048576|65536|1|Tencent: Hy4 flash|0.07 0.281 0.003 0
thinkingmachines/inkling|openrouter.ai|1048576|262144|1|Thinking Machines: Inkling|1.2 5 0.27 0
thinkingmachines/inkling-2-mini|openrouter.ai|1048576|65536|1|Thinking Machines: Inkling 2 Mini|0.02475 0.099 0.01176 0
thinkingmachines/inkling-2-mini:tee|openrouter.ai|262144|65536|1|Thinking Machines: Inkling 2 Mini (TEE)|0.06 0.24 0.02838 0
thinkingmachines/inkling-2-small|openrouter.ai|1048576|943718|1|Thinking Machines: Inkling 2 Small|0.15 0.5 0.03 0
thinkingmachines/inkling-2-small:tee|openrouter.ai|524288|471859|1|Thinking Machines: Inkling 2 Small (TEE)|0.3 1 0.03 0
thinkingmachines/inkling-small|openrouter.ai|524288|262144|1|Thinking Machines: Inkling Small|0.45 1.2 0.1 0
thinkingmachines/inkling-small:batch|openrouter.ai|524288|262144|1|Thinking Machines: Inkling Small (batch)|0.36 0.96 0.08 0
typesafe/jev-router|openrouter.ai|1000000|65536|1|TypeSafe: Jev Router|0 0 0 0
upstage/solar-mini-4-5|openrouter.ai|524288|131072|0|Upstage: Solar Mini 4.5|0.03 0.12 0.003 0
upstage/solar-pro-4-contributor|openrouter.ai|524288|131072|0|Upstage: Solar Pro 4 Contributor|0.09 0.36 0.018 0
upstage/solar-pro4|openrouter.ai|524288|131072|0|Upstage: Solar Pro 4|0.15 0.6 0.03 0
x-ai/grok-4.20|openrouter.ai|2000000|1800000|1|SpaceXSI: Grok 4.20|1.25 2.5 0.2 0|200000 2.5 5 0.4 0
x-ai/grok-4.3|openrouter.ai|1000000|900000|1|SpaceXSI: Grok 4.3|1.25 2.5 0.2 0|200000 2.5 5 0.4 0
x-ai/grok-4.3:batch|openrouter.ai|1000000|900000|1|SpaceXSI: Grok 4.3 (batch)|1 2 0.16 0|200000 2 4 0.32 0
x-ai/grok-4.5|openrouter.ai|500000|450000|1|SpaceXSI: Grok 4.5|2 6 0.3 0|200000 4 12 0.6 0
x-ai/grok-4.6|openrouter.ai|500000|450000|1|SpaceXSI: Grok 4.6|2 6 0.5 0|200000 4 12 1 0
x-ai/grok-4.6:batch|openrouter.ai|500000|450000|1|SpaceXSI: Grok 4.6 (batch)|1.6 4.8 0.4 0|200000 3.2 9.6 0.8 0
x-ai/grok-4.7|openrouter.ai|500000|450000|1|SpaceXSI: Grok 4.7|2 6 0.5 0|200000 4 12 1 0
x-ai/grok-4.7:batch|openrouter.ai|500000|450000|1|SpaceXSI: Grok 4.7 (batch)|1.6 4.8 0.4 0|200000 3.2 9.6 0.8 0
xiaomi/mimo-v2.6-flash|openrouter.ai|1048576|131072|1|Xiaomi: MiMo-V2.6-Flash|0.14 0.28 0.0028 0
xiaomi/mimo-v2.6-flash-mopd|openrouter.ai|1048576|32768|1|Xiaomi: MiMo-V2.6-Flash-MOPD|0.5 1 0.05 0
xiaomi/mimo-v2.6-pro|openrouter.ai|1048576|131072|1|Xiaomi: MiMo-V2.6-Pro|0.435 0.87 0.0036 0
xiaomi/mimo-v2.6-pro-ultraspeed|openrouter.ai|1048576|131072|1|Xiaomi: MiMo-V2.6-Pro-UltraSpeed|4.35 8.7 0.036 0
z-ai/glm-4.5-air|openrouter.ai|131072|98304|0|Z.ai: GLM 4.5 Air|0.2 1.1 0.03 0
z-ai/glm-4.6|openrouter.ai|202752|131072|0|Z.ai: GLM 4.6|0.5 2 0.1 0
z-ai/glm-4.6v|openrouter.ai|131072|32768|1|Z.ai: GLM 4.6V|0.3 0.9 0.05 0
z-ai/glm-4.7|openrouter.ai|202752|131072|0|Z.ai: GLM 4.7|0.4 1.75 0.08 0
z-ai/glm-4.7-flash|openrouter.ai|131072|117964|0|Z.ai: GLM 4.7 Flash|0.0605 0.4 0 0
z-ai/glm-5|openrouter.ai|198000|128000|0|Z.ai: GLM 5|0.6 1.9 0.119 0
z-ai/glm-5.1|openrouter.ai|200000|128000|0|Z.ai: GLM 5.1|0.966 3.036 0.1794 0
z-ai/glm-5.1:tee|openrouter.ai|202752|65535|0|Z.ai: GLM 5.1 (TEE)|1.25 4 0.2 0
z-ai/glm-5.2|openrouter.ai|1048576|943718|0|Z.ai: GLM 5.2|0.62 2.42 0.14 0
z-ai/glm-5.3|openrouter.ai|1048576|943718|0|Z.ai: GLM 5.3|0.0774 1.554 0.0765 0
z-ai/glm-5.3-flash|openrouter.ai|1048576|943718|1|Z.ai: GLM 5.3 Flash|0.042 0.184 0.041 0
z-ai/glm-5.3-flash:batch|openrouter.ai|1048575|943717|1|Z.ai: GLM 5.3 Flash (batch)|0.023 0.068 0.009 0
z-ai/glm-5.3-flash:tee|openrouter.ai|1048576|943718|1|Z.ai: GLM 5.3 Flash (TEE)|0.08 0.5 0.012 0
z-ai/glm-5.3-flashx|openrouter.ai|1048576|131072|1|Z.ai: GLM 5.3 FlashX|0.37 1.25 0.075 0
z-ai/glm-5.3-flashx-legal|openrouter.ai|1048576|131072|1|Z.ai: GLM 5.3 FlashX Legal|0.37 1.25 0.075 0
z-ai/glm-5.3-prime|openrouter.ai|1000000|131072|0|Z.ai: GLM 5.3 Prime|1.68 5.28 0.336 0
z-ai/glm-5.3:batch|openrouter.ai|1048575|943717|0|Z.ai: GLM 5.3 (batch)|0.28 1.249 0.061 0
z-ai/glm-5.3:free|openrouter.ai|1048576|943718|0|Z.ai: GLM 5.3 (free)|0 0 0 0
z-ai/glm-5.3:tee|openrouter.ai|1048576|943718|0|Z.ai: GLM 5.3 (TEE)|1.8 5.75 0.45 0
z-ai/glm-5.4|openrouter.ai|1048576|943718|1|Z.ai: GLM 5.4|1.4 4.4 0.26 0
z-ai/glm-5v-turbo|openrouter.ai|202752|131072|1|Z.ai: GLM 5V Turbo|1.2 4 0.24 0
`;
