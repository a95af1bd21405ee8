// Builds, signs and checks dist/lyra.apk. With --test, it then runs the activity's tests on the JVM.
import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

const MIN_SDK = "26";
const TARGET_SDK = "34";
const APK = "dist/lyra.apk";
const WORK = "dist/work";
const PACKAGES = "default-jdk-headless maven aapt zipalign apksigner android-framework-res";
const INSTALL = `On Debian or Ubuntu: apt install ${PACKAGES}`;

const testing = process.argv.includes("--test");
const framework = path.resolve(process.env.LYRA_ANDROID_JAR ?? "/usr/share/android-framework-res/framework-res.apk");
const keys = path.resolve(process.env.LYRA_APK_KEYS ?? path.join(os.homedir(), ".config/lyra-apk"));
process.chdir(import.meta.dirname);

function fail(message) {
  console.error(message);
  process.exit(1);
}

function run(program, ...args) {
  try {
    return execFileSync(program, args.flat(), { encoding: "utf8", stdio: "pipe", maxBuffer: 2 ** 26 });
  } catch (error) {
    if (error.code === "ENOENT") fail(`${program} is not installed. ${INSTALL}`);
    fail(`${error.stdout}${error.stderr}\n${program} failed.`);
  }
}

const work = (name) => path.join(WORK, name);
const javaIn = (folder) => fs.globSync(`${folder}/**/*.java`);
const classPath = (...entries) => ["-cp", entries.flat().join(path.delimiter)];

function fetchLibraries() {
  const list = work("libraries.txt");
  run("mvn", "-B", "-q", testing ? "-Ptest" : [], "dependency:build-classpath", `-Dmdep.outputFile=${list}`);
  const all = fs.readFileSync(list, "utf8").split(path.delimiter);
  const take = (name) =>
    all.splice(
      all.findIndex((file) => path.basename(file).startsWith(name)),
      1,
    )[0];
  return { api: take("android-all-8"), dexer: take("dalvik-dx"), device: testing && take("android-all-inst"), all };
}

function assemble({ api, dexer }) {
  const { version } = JSON.parse(fs.readFileSync("../package.json", "utf8"));
  const versionCode = version.split(".", 3).reduce((code, part) => code * 1000 + Number.parseInt(part, 10), 0);
  run("aapt2", "compile", ["--dir", "res"], ["-o", work("res.zip")]);
  run(
    "aapt2",
    ["link", "-I", framework, "--manifest", "AndroidManifest.xml", "--java", work("generated")],
    // Debian's aapt2 is older than the manifest's <queries>.
    "--warn-manifest-validation",
    ["--min-sdk-version", MIN_SDK, "--target-sdk-version", TARGET_SDK],
    ["--version-name", version, "--version-code", String(versionCode)],
    ["-o", work("unsigned.apk"), work("res.zip")],
  );
  const sources = [...javaIn("src"), ...javaIn(work("generated"))];
  run("javac", "--release", "8", "-encoding", "UTF-8", classPath(api), ["-d", work("classes")], sources);
  // Told of no newer Android, dx refuses lambdas. It cannot translate them, and they would crash on a phone.
  run(
    "java",
    classPath(dexer),
    "com.android.dx.command.Main",
    "--dex",
    `--output=${work("classes.dex")}`,
    work("classes"),
  );
  run("aapt", "add", "-k", work("unsigned.apk"), work("classes.dex"));
  run("zipalign", "-f", "4", work("unsigned.apk"), work("aligned.apk"));
}

function sign() {
  const [store, password] = [path.join(keys, "key.p12"), path.join(keys, "password")];
  if (!fs.existsSync(store)) {
    fs.mkdirSync(keys, { recursive: true, mode: 0o700 });
    fs.writeFileSync(password, randomBytes(24).toString("hex"), { mode: 0o600 });
    const key = ["-alias", "lyra", "-dname", "CN=Lyra", "-keyalg", "RSA", "-keysize", "3072", "-validity", "18000"];
    run("keytool", "-genkeypair", key, ["-keystore", store], ["-storepass:file", password]);
    console.log(`Made a signing key in ${keys}. Keep it: a phone takes updates only with the same key.`);
  }
  const key = ["--ks", store, "--ks-pass", `file:${password}`];
  run("apksigner", "sign", key, ["--v4-signing-enabled", "false"], ["--out", APK], work("aligned.apk"));
}

function check() {
  run("zipalign", "-c", "4", APK);
  const report = run("apksigner", "verify", "-v", APK) + run("aapt", "dump", "badging", APK) + run("aapt", "list", APK);
  const missing = [
    "(APK Signature Scheme v2): true",
    "package: name='app.lyra.shell'",
    "application-label:'Lyra'",
    "launchable-activity: name='app.lyra.shell.MainActivity'",
    "uses-permission: name='com.termux.permission.RUN_COMMAND'",
    "classes.dex",
  ].filter((line) => !report.includes(line));
  if (missing.length > 0) fail(`${report}\nThe APK lacks: ${missing.join("; ")}`);
  console.log(`Built and verified ${path.resolve(APK)} (${Math.ceil(fs.statSync(APK).size / 1024)} KiB).`);
}

function unpacked(library) {
  if (!library.endsWith(".aar")) return library;
  const folder = work(path.basename(library));
  fs.mkdirSync(folder);
  execFileSync("jar", ["xf", library, "classes.jar"], { cwd: folder });
  return path.join(folder, "classes.jar");
}

function test({ all, api, device }) {
  const jars = [work("classes"), work("tests"), ...all.map(unpacked)];
  run("javac", "-proc:none", "-encoding", "UTF-8", classPath(jars, api, device), ["-d", work("tests")], javaIn("test"));
  fs.mkdirSync(work("tests/com/android/tools"), { recursive: true });
  fs.writeFileSync(
    work("tests/com/android/tools/test_config.properties"),
    `android_merged_manifest=AndroidManifest.xml\nandroid_resource_apk=${APK}\nandroid_custom_package=app.lyra.shell\n`,
  );
  const offline = ["-Drobolectric.offline=true", `-Drobolectric.dependency.dir=${path.dirname(device)}`];
  const suites = fs.globSync("test/**/*Test.java").map((file) => `app.lyra.shell.${path.basename(file, ".java")}`);
  // Robolectric closes a ParcelFileDescriptor through private fields.
  const opens = "--add-opens=java.base/java.io=ALL-UNNAMED";
  console.log(run("java", classPath(jars, device), offline, opens, "org.junit.runner.JUnitCore", suites).trim());
}

if (!fs.existsSync(framework))
  fail(`${framework} is missing. ${INSTALL}\nOr set LYRA_ANDROID_JAR to an SDK's android.jar.`);
fs.rmSync("dist", { recursive: true, force: true });
fs.mkdirSync(work("classes"), { recursive: true });
const libraries = fetchLibraries();
assemble(libraries);
sign();
check();
if (testing) test(libraries);
fs.rmSync(WORK, { recursive: true });
