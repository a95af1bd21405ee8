// Made from supervisor.ts. To bring it up to date: npm test -- supervisor-source --update

/** A program for `node -e`, which reads an `Assignment` on its standard input. */
export const SUPERVISOR_SOURCE: string = `"use strict";var __defProp=Object.defineProperty;var __getOwnPropDesc=Object.getOwnPropertyDescriptor;var __getOwnPropNames=Object.getOwnPropertyNames;var __hasOwnProp=Object.prototype.hasOwnProperty;var __copyProps=(to,from,except,desc)=>{if(from&&typeof from==="object"||typeof from==="function"){for(let key of __getOwnPropNames(
from))if(!__hasOwnProp.call(to,key)&&key!==except)__defProp(to,key,{get:()=>from[key],enumerable:!(desc=
__getOwnPropDesc(from,key))||desc.enumerable})}return to};var __toCommonJS=mod=>__copyProps(__defProp({},"__esModule",{value:true}),mod);var supervisor_exports={};module.exports=__toCommonJS(supervisor_exports);function createCleaner(){const LONGEST_HELD=8192;const TO_LINE_START=/\\x1b\\[[01]?G/g;const ESCAPE=/\\x1b(?:\\[[0-?]*[ -/]*(?:[@-~]|$)|\\][^\\x07\\x1b\\n]*(?:\\x07|\\x1b\\\\|$)|[ -/]*(?:[0-~]|$))/g;
const decoder=new(process.getBuiltinModule("node:string_decoder")).StringDecoder;let held="";function lastDrawn(line){
const frame=line.split("\\r").findLast(part=>part.trim())??"";if(!frame.includes("\\b"))return frame;const cells=[];
let column=0;for(const character of frame){if(character==="\\b")column=Math.max(column-1,0);else cells[column++]=
character}return cells.join("")}function clean(text){const plain=text.includes("\\x1B")?text.replace(
TO_LINE_START,"\\r").replace(ESCAPE,""):text;if(!plain.includes("\\r")&&!plain.includes("\\b"))return plain;
const lines=plain.replaceAll("\\r\\n","\\n").split("\\n");return lines.map(line=>/[\\r\\x08]/.test(line)?lastDrawn(
line):line).join("\\n")}function release(length){const text=held.slice(0,length);held=held.slice(length);
return clean(text)}return{push(bytes){held+=decoder.write(bytes);const lines=release(held.lastIndexOf(
"\\n")+1);if(held.length<=LONGEST_HELD)return lines;held=held.replace(TO_LINE_START,"\\r");held=held.slice(
Math.max(held.lastIndexOf("\\r",held.length-LONGEST_HELD/2),0));if(held.length<=LONGEST_HELD)return lines;
const sequence=held.indexOf("\\x1B",held.length-32);return lines+release(sequence<0?held.length:sequence)},
unfinished:()=>clean(held),end:()=>clean(held+decoder.end())}}function openLog(file){const fs=process.getBuiltinModule("node:fs");const MIB=1024*1024;const HEAD=14.5*
MIB;const TAIL=MIB/2;const fd=fs.openSync(file,"w",384);let tail=Buffer.alloc(0);let written=0;let kept=0;
let dropped=0;let flushed=false;function put(bytes){try{fs.writeSync(fd,bytes,0,bytes.length,written);
if(flushed)fs.ftruncateSync(fd,written+bytes.length)}catch{}}function keep(text){if(tail.length===0)
tail=Buffer.alloc(2*TAIL);if(kept+Buffer.byteLength(text)>tail.length){let start=kept-TAIL;while(((tail[start]??
0)&192)===128)start++;tail.copyWithin(0,start,kept);dropped+=start;kept-=start}kept+=tail.write(text,
kept)}function flush(unfinished=""){const gap=dropped?\`
[\${dropped} bytes left out: a job keeps at most 16 MiB of output]
\`:"";flushed=true;put(Buffer.concat([Buffer.from(gap),tail.subarray(0,kept),Buffer.from(unfinished)]))}
return{write(text){if(!text)return;if(written>=HEAD){keep(text);return}const bytes=Buffer.from(text);
put(bytes);flushed=false;written+=bytes.length},flush,close(){flush();fs.closeSync(fd)}}}function followSpool(folder,onData){const fs=process.getBuiltinModule("node:fs");const exited=Promise.
withResolvers();const closed=Promise.withResolvers();const cursors=["stdout","stderr"].map(stream=>({
stream,piece:0,offset:0,done:false}));const buffer=Buffer.alloc(65536);const has=name=>fs.existsSync(
\`\${folder}/\${name}\`);let exitCode;let idle=0;function advance(cursor){const{stream}=cursor;const last=has(
\`\${stream}.end\`);for(let pieces=0;pieces<5&&has(\`\${stream}.\${cursor.piece}\`);pieces++){const file=\`\${folder}\\
/\${stream}.\${cursor.piece}\`;const whole=has(\`\${stream}.\${cursor.piece+1}\`);const fd=fs.openSync(file,
"r");const read=()=>fs.readSync(fd,buffer,0,buffer.length,cursor.offset);for(let size=read();size>0;size=
read()){cursor.offset+=size;idle=0;onData(stream,Buffer.from(buffer.subarray(0,size)))}fs.closeSync(
fd);if(!whole)break;fs.unlinkSync(file);cursor.piece++;cursor.offset=0}cursor.done=last}function drain(){
try{const written=exitCode===void 0&&has("exit")?fs.readFileSync(\`\${folder}/exit\`,"utf8"):"";if(/^\\d+\\n$/.
test(written))exitCode=Number(written);for(const cursor of cursors)advance(cursor)}catch{}if(exitCode!==
void 0)exited.resolve(exitCode);if(exitCode!==void 0&&cursors.every(cursor=>cursor.done))closed.resolve()}
function poll(){drain();timer=setTimeout(poll,Math.min(10+2*idle++,500))}let timer=setTimeout(poll,10);
return{exited:exited.promise,exitCode:()=>exitCode,closed:closed.promise,drain,close(){clearTimeout(
timer);try{fs.rmSync(folder,{recursive:true,force:true,maxRetries:3})}catch{}}}}function startProcess(launch,onData,follow){const fs=process.getBuiltinModule("node:fs");const{spawn,
spawnSync}=process.getBuiltinModule("node:child_process");const{Socket}=process.getBuiltinModule("no\\
de:net");const{signals}=process.getBuiltinModule("node:os").constants;const{setImmediate,setTimeout:setTimeout2}=process.
getBuiltinModule("node:timers/promises");const{file,args,cwd,env,folder,input="",greeting=""}=launch;
const streams=["stdout","stderr"];const fifos=streams.map(stream=>\`\${folder}/\${stream}\`);const named=process.
platform!=="darwin"&&spawnSync("mkfifo",fifos,{env,stdio:"ignore"}).status===0;const readEnds=named?
fifos.map(fifo=>fs.openSync(fifo,fs.constants.O_RDONLY|fs.constants.O_NONBLOCK)):[];const writeEnds=named?
fifos.map(fifo=>fs.openSync(fifo,"w")):[];const outputs=named?writeEnds:["pipe","pipe"];fs.writeFileSync(
\`\${folder}/input\`,input,{mode:384});const stdin=fs.openSync(\`\${folder}/input\`,"r");fs.unlinkSync(\`\${folder}\\
/input\`);const child=spawn(file,args,{cwd,env,detached:true,stdio:[stdin,...outputs]});for(const fd of[
stdin,...writeEnds])fs.closeSync(fd);const pipes=named?readEnds.map(fd=>new Socket({fd,writable:false})):
[child.stdout,child.stderr];const began=Promise.withResolvers();const awaited=new Map(greeting?streams.
map(stream=>[stream,""]):[]);let notices="";function notice(_stream,text){notices=(notices+text).slice(
-2e3)}function awaitGreeting(stream,bytes){const text=awaited.get(stream)+bytes.toString("latin1");const at=text.
indexOf(greeting);if(at<0){awaited.set(stream,text.slice(-greeting.length));notice(stream,bytes);return}
awaited.delete(stream);began.resolve(true);onData(stream,Buffer.from(text.slice(at+greeting.length),
"latin1"))}const receive=(stream,bytes)=>(awaited.has(stream)?awaitGreeting:onData)(stream,bytes);const spool=launch.
spool?follow(launch.spool,receive):void 0;function read(stream,index){const pipe=pipes[index];pipe.on(
"data",bytes=>(spool?notice:receive)(stream,bytes)).on("error",()=>{});return new Promise(resolve=>pipe.
on("close",resolve))}const pipesClosed=Promise.all(streams.map(read));const launcherExited=new Promise(
resolve=>{child.on("spawn",()=>greeting||began.resolve(true));child.on("exit",(code,signal)=>resolve(
code??128+(signal?signals[signal]:0)));child.on("error",error=>{notice("stderr",error.message);resolve(
127)})});const closed=spool?Promise.race([spool.closed,launcherExited.then(spool.drain)]):pipesClosed;
async function exit(){const code=await(spool?Promise.race([spool.exited,launcherExited]):launcherExited);
const patience=setTimeout2(spool?2e3:250,void 0,{ref:false});await Promise.race([spool&&awaited.size<
2?closed:pipesClosed,patience]);await setImmediate();spool?.drain();began.resolve(false);return spool?.
exitCode()??code}return{pid:child.pid,began:began.promise,notices:()=>notices.trim(),exited:exit(),closed,
release(){spool?.close();if(spool)child.kill("SIGKILL");for(const pipe of pipes)pipe?.destroy();for(const fifo of fifos)
fs.rmSync(fifo,{force:true});child.unref()}}}async function supervise(){const fs=process.getBuiltinModule("node:fs");process.title="lyra-job";const input=await process.
getBuiltinModule("node:stream/consumers").json(process.stdin);const{launch,outputFile,exitFile}=input;
const log=openLog(outputFile);const cleaners={stdout:createCleaner(),stderr:createCleaner()};let timer;
function flush(){clearTimeout(timer);timer=void 0;log.flush(cleaners.stdout.unfinished()+cleaners.stderr.
unfinished())}function receive(stream,bytes){log.write(cleaners[stream].push(bytes));timer??=setTimeout(
flush,500)}const started=startProcess(launch,receive,followSpool);const report={began:await started.
began,pid:started.pid,notices:started.notices()};process.stdout.on("error",()=>{}).write(\`\${JSON.stringify(
report)}
\`);const exitCode=await started.exited;flush();if(report.began)fs.writeFileSync(exitFile,String(exitCode));
await started.closed;started.release();clearTimeout(timer);log.write(cleaners.stdout.end()+cleaners.
stderr.end());log.close()}void supervise();
`;
