// One call, at least, of every tool. They run in this order, and each must succeed.
// A new tool needs a line here: `[name, arguments, text that the result must hold?]`. Arguments may be a function of
// `last`, which has the content of each tool's latest call, and of `site`, the origin of a web server on loopback.

/** The workspace's tools and their `global_` twins get the same calls. Both places start with `picture.png`. */
const withTwins = (calls) => [...calls, ...calls.map(([name, ...rest]) => [`global_${name}`, ...rest])];

const files = withTwins([
  ["create_folder", { path: "docs" }],
  ["write_file", { path: "docs/a.txt", content: "one\n" }],
  ["append_file", { path: "docs/a.txt", content: "two\n" }],
  ["edit_file", { path: "docs/a.txt", old_content: "one", new_content: "walrus" }],
  ["copy_file", { from: "docs/a.txt", to: "docs/b.txt" }],
  ["rename_move", { from: "docs/b.txt", to: "docs/c.txt" }],
  ["change_files", { changes: [{ action: "move", from: "docs/c.txt", to: "docs/d.txt" }] }],
  ["read_file", { path: "docs/d.txt" }, "walrus"],
  ["read_file_lines", { path: "docs/d.txt", start_line: 2 }, "two"],
  ["delete_file_or_folder", { path: "docs/d.txt" }],
  ["list_directory", { path: "docs" }, "a.txt"],
  ["get_file_info", { path: "docs/a.txt" }],
  ["search_files", { query: "a.txt", path: "docs" }, "a.txt"],
  ["search_text", { query: "walrus", path: "docs" }, "a.txt"],
  ["view_image", { path: "picture.png" }],

  ["write_document", { path: "docs/a.docx", markdown: "# Rent\n\nDue on Friday" }],
  ["read_document", { path: "docs/a.docx" }, "Due on Friday"],
  ["write_document", { path: "docs/a.xlsx", sheets: [{ name: "Costs", rows: [["Rent", { formula: "900+50" }]] }] }],
  ["read_document", { path: "docs/a.xlsx" }, "950"],
  ["edit_document", { path: "docs/a.xlsx", cells: [{ at: "A2", rows: [["Twice", { formula: "B1*2" }]] }] }, "1900"],
  ["read_table", { path: "docs/a.xlsx" }, "1900"],
  ["read_table", { path: "docs/a.txt" }, "columns"],
  ["read_document", { path: "lease.pdf" }, "The rent is due"],
  ["convert_image", { path: "picture.png", to: "picture.jpg" }, "Created"],
  ["make_pdf", { to: "all.pdf", sources: [{ path: "lease.pdf" }, { path: "picture.jpg" }] }, "2 pages"],
  ["search_documents", { query: "Friday", path: "docs" }, "a.docx"],
  ["create_archive", { paths: ["docs"], to: "docs.zip" }],
  ["list_archive", { path: "docs.zip" }, "a.docx"],
  ["extract_archive", { path: "docs.zip", to: "unpacked" }],

  ["take_photo", { path: "photo.jpg" }],
  ["record_audio", { path: "voice.m4a", seconds: 1 }],
  ["share", { path: "docs/a.txt" }],
]);

const job = ({ last }) => ({ job_id: last.run_command.job_id });
const commands = [
  ["run_command", { command: "echo $((6 * 7))" }, "42"],
  ["execute_shell_command", { command: "echo $((6 * 7))" }, "42"],
  ["execute_root_command", { command: "echo $((6 * 7))" }, "42"],
  ["proot_command", { linux_id: "debian", command: "echo $((6 * 7))" }, "42"],
  ["run_command", { command: "sleep 600", background: true }],
  ["list_jobs", {}, "sleep 600"],
  ["read_job_output", job],
  ["stop_job", job],
];

const inSession = (args) => (known) => ({ session_id: known.last.device_start_session.session_id, ...args });
const device = [
  ["get_device_hardware_info", {}],
  ["device_get_capabilities", {}],
  ["get_current_location", {}, "52.5"],
  ["list_installed_apps", {}, "com.example.mail"],
  ["device_start_session", { purpose: "Try the screen" }],
  ["device_read_screen", inSession({}), "Sign in"],
  ["device_screenshot", inSession({})],
  ["device_tap", inSession({ x: 1, y: 2 })],
  ["device_swipe", inSession({ x1: 1, y1: 2, x2: 3, y2: 4 })],
  ["device_type", inSession({ text: "hello" })],
  ["device_press_key", inSession({ key: "back" })],
  ["device_open_app", inSession({ package: "com.example.mail" })],
  ["device_end_session", inSession({})],
];

const phone = [
  ["list_sms", {}],
  ["send_sms", { to: "5550172", text: "Hello" }],
  ["search_contacts", {}, "Mei"],
  ["list_calls", {}],
  ["start_call", { number: "5550172" }],
  ["list_notifications", {}],
  ["notify", { title: "Tea", text: "Ready" }],
  ["write_clipboard", { text: "copied" }],
  ["read_clipboard", {}, "copied"],
  ["speak", { text: "Hello" }],
  ["set_device", { torch: true }],
  ["set_alarm", { hour: 7, minute: 0 }],
  ["set_timer", { seconds: 60 }],
  ["list_calendar_events", { start: "2099-01-01", end: "2099-01-02" }],
  ["add_calendar_event", { title: "Dentist", start: "2099-01-01 09:00" }],
];

const web = [
  ["web_search", { query: "tides" }, "Tides"],
  ["read_web_page", ({ site }) => ({ url: `${site}/` }), "High at six"],
  ["read_web_page", ({ site }) => ({ url: `${site}/lease.pdf` }), "The rent is due"],
  ["mark_web_sources", ({ site }) => ({ sources: [{ title: "Tides", url: `${site}/` }] })],
  ["download_file", ({ site }) => ({ url: `${site}/lease.pdf`, path: "downloaded.pdf" })],
  ["browser_open", ({ site }) => ({ url: `${site}/` }), "High at six"],
  ["browser_type", { element: 1, text: "Dover" }],
  ["browser_click", { element: 2 }],
  ["browser_read", {}, "High at six"],
  ["browser_scroll", {}, "High at six"],
  ["browser_screenshot", {}],
  ["browser_close", {}],
];

const remoteFiles = (family, server_id) => [
  [`${family}_upload_from_workspace`, { server_id, local_path: "docs/a.txt", remote_path: "/a.txt" }],
  [`${family}_list`, { server_id, path: "/" }, "a.txt"],
  [`${family}_search`, { server_id, query: "a.txt" }, "a.txt"],
  [`${family}_download_to_workspace`, { server_id, remote_path: "/a.txt", local_path: `from-${server_id}.txt` }],
  ["copy_folder", { from: `${server_id}:`, to: `all-${server_id}`, glob: "a.txt" }, "copied"],
];
const letter = { account_id: "mail", to: "mei@example.com", subject: "Hello", text_body: "Hi" };
const message = { account_id: "mail", uid: 1 };
const remote = [
  ["list_ssh_servers", {}, "ssh"],
  ["ssh_exec", { server_id: "ssh", command: "echo $((6 * 7))" }, "42"],
  ["list_webdav_servers", {}, "dav"],
  ...remoteFiles("webdav", "dav"),
  ["list_file_transfer_servers", {}, "ftp"],
  ...remoteFiles("file_transfer", "ftp"),
  ...remoteFiles("file_transfer", "sftp"),
  ["list_email_accounts", {}, "mail"],
  ["list_email_folders", { account_id: "mail" }, "INBOX"],
  ["list_emails", { account_id: "mail" }, "Lease"],
  ["read_email", message, "See the file"],
  ["set_email_flags", { ...message, flagged: true }],
  ["download_email_attachment", { ...message, attachment_id: "2" }],
  ["save_email_draft", letter],
  ["send_email", letter],
  ["move_emails", { account_id: "mail", uids: [1], to: "archive" }, "Archive"],
  ["mcp__notes__jot", {}, "jotted"],
];

const memory = ({ last }) => ({ id: last.save_memory.id });
const agent = [
  ["set_todo_list", { items: [{ id: "1", text: "Try" }] }],
  ["update_todo_item", { id: "1", status: "completed" }],
  ["ask_user", { question: "Which?" }, "this one"],
  ["get_current_time", {}],
  ["load_tools", { family: "documents" }],
  ["manage_scripts", { action: "save", name: "ask", code: "return tools.ask_model({ prompt: input.prompt });" }],
  ["run_script", { name: "ask", input: { prompt: "Say done" } }, "done"],
  [
    "run_script",
    { code: 'await tools.write_file({ path: "sum.txt", content: (1200 + 34).toLocaleString("en") });' },
    "Created",
  ],
  ["run_sub_agents", { tasks: [{ task: "Say done" }] }, "done"],
  ["search_conversation_history", { query: "marzipan" }, "marzipan"],
  ["read_conversation_history", ({ conversation }) => ({ conversation_id: conversation }), "marzipan"],
  ["save_memory", { content: "Likes tea" }],
  ["update_memory", (known) => ({ ...memory(known), content: "Likes oat milk" })],
  ["read_memories", {}, "oat milk"],
  ["delete_memory", memory],
  ["write_file", { path: "plants/SKILL.md", content: "---\nname: plants\ndescription: Ferns\n---\nWeekly.\n" }],
  ["manage_settings", { action: "add_skill", source: "plants" }],
  ["free_undo_space", {}, "Freed"],
  ["list_skill_files", { skill_id: "plants" }, "SKILL.md"],
  ["read_skill_file", { skill_id: "plants" }, "Weekly"],
  ["export_backup", { local_path: "backup.zip" }],
  ["import_backup", ({ last }) => ({ local_path: last.export_backup.path })],
];

const services = [
  ["manage_scheduled_tasks", { action: "create", title: "Rent", prompt: "Pay", run_at: "2099-01-02 09:00" }],
  ["manage_mini_server", ({ port }) => ({ action: "start", root: "docs", protocol: "https", port })],
  ["manage_mini_server", { action: "stop" }],
  ["read_mini_server_logs", {}],
];

export const CALLS = [...files, ...commands, ...device, ...phone, ...web, ...remote, ...agent, ...services];

/** The names in a catalogue that no line above calls, directly or in a script. */
export const uncalled = (catalogue) =>
  catalogue
    .map(({ tool }) => tool.name)
    .filter((name) => !CALLS.some(([called, args]) => called === name || args.code?.includes(`tools.${name}(`)));
