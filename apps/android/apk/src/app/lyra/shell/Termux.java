package app.lyra.shell;

import android.app.PendingIntent;
import android.content.ComponentName;
import android.content.Context;
import android.content.Intent;
import android.content.pm.PackageManager;
import android.os.Bundle;

/** Termux's RUN_COMMAND interface. */
final class Termux {
  static final String PACKAGE = "com.termux";
  static final ComponentName SCREEN = new ComponentName(PACKAGE, "com.termux.app.TermuxActivity");
  static final String PERMISSION = "com.termux.permission.RUN_COMMAND";
  static final String DOWNLOAD = "https://f-droid.org/packages/com.termux/";
  static final String ALLOW_EXTERNAL_APPS =
      "mkdir -p ~/.termux && printf '\\nallow-external-apps=true\\n' >> ~/.termux/termux.properties"
          + " && termux-reload-settings";

  private static final String ACTION = "com.termux.RUN_COMMAND";
  private static final int COMMAND_NOT_FOUND = 127;
  private static final int LONGEST_DETAIL = 2000;

  private Termux() {}

  /** What stands in the way of running a command, or null. */
  static Status obstacle(Context context) {
    try {
      context.getPackageManager().getPackageInfo(PACKAGE, 0);
    } catch (PackageManager.NameNotFoundException missing) {
      return Status.NO_TERMUX;
    }
    return context.checkSelfPermission(PERMISSION) == PackageManager.PERMISSION_GRANTED ? null : Status.NO_PERMISSION;
  }

  /** Runs `lyra serve`. The token goes on standard input, since other programs can read a command line. */
  static Intent serve(int port, String token, PendingIntent whenEnded) {
    String command = "exec lyra serve --no-open --port " + port + " --token-stdin";
    return new Intent(ACTION)
        .setClassName(PACKAGE, "com.termux.app.RunCommandService")
        // Only `login` sets up the library that makes "#!/usr/bin/env node" work on Android.
        .putExtra(ACTION + "_PATH", "/data/data/com.termux/files/usr/bin/login")
        .putExtra(ACTION + "_ARGUMENTS", new String[] {"-c", command})
        .putExtra(ACTION + "_STDIN", token + "\n")
        .putExtra(ACTION + "_BACKGROUND", true)
        .putExtra(ACTION + "_COMMAND_LABEL", "Lyra")
        .putExtra(ACTION + "_PENDING_INTENT", whenEnded);
  }

  /** Why the command failed. Null if it ended well, as it does when Lyra was running already. */
  static Status failure(Bundle result) {
    String refusal = result.getString("errmsg", "");
    if (refusal.contains("allow-external-apps")) return Status.EXTERNAL_APPS_OFF;
    int exitCode = result.getInt("exitCode");
    if (exitCode == COMMAND_NOT_FOUND) return Status.NO_LYRA;
    return exitCode == 0 && refusal.isEmpty() ? null : Status.FAILED;
  }

  /** The end of what Termux and the command complained of. */
  static String complaint(Bundle result) {
    String text = (result.getString("stderr", "") + "\n" + result.getString("errmsg", "")).trim();
    return text.length() > LONGEST_DETAIL ? "…" + text.substring(text.length() - LONGEST_DETAIL) : text;
  }
}
