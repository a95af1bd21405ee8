package app.lyra.shell;

/** What the screen says while it cannot show Lyra, and the label of the button that mends it. */
enum Status {
  STARTING(R.string.starting, 0),
  NO_TERMUX(R.string.no_termux, R.string.get_termux),
  NO_PERMISSION(R.string.no_permission, R.string.allow),
  PERMISSION_REFUSED(R.string.permission_refused, R.string.open_settings),
  EXTERNAL_APPS_OFF(R.string.external_apps_off, R.string.copy_and_open_termux),
  NO_LYRA(R.string.no_lyra, R.string.open_termux),
  FAILED(R.string.failed, R.string.open_termux),
  NO_ANSWER(R.string.no_answer, R.string.open_termux);

  final int message;
  final int button;

  Status(int message, int button) {
    this.message = message;
    this.button = button;
  }
}
