package app.lyra.shell;

import android.content.ComponentName;
import android.content.Context;
import android.content.Intent;
import android.content.pm.ShortcutInfo;
import android.content.pm.ShortcutManager;
import android.graphics.drawable.Icon;

/** Saved scripts on the home screen. A shortcut opens the script's page, where the person still has to tap Run. */
final class Shortcuts {
  /** An alias of the activity that is not exported. Android starts a shortcut as its app, so no other can reach it. */
  private static final String ENTRY = "app.lyra.shell.ScriptShortcut";

  private static final String SCRIPT = "script";

  private final Context context;

  Shortcuts(Context context) {
    this.context = context;
  }

  /** Has the launcher ask the person. Gives false if it takes no shortcuts. */
  boolean add(String script) {
    ShortcutManager manager = context.getSystemService(ShortcutManager.class);
    if (script == null || script.isEmpty() || manager == null || !manager.isRequestPinShortcutSupported()) return false;
    Intent open = new Intent(Intent.ACTION_VIEW).setClassName(context, ENTRY).putExtra(SCRIPT, script);
    ShortcutInfo shortcut =
        new ShortcutInfo.Builder(context, "script:" + script)
            .setShortLabel(script)
            .setIcon(Icon.createWithResource(context, R.mipmap.icon))
            .setIntent(open)
            .build();
    try {
      return manager.requestPinShortcut(shortcut, null);
    } catch (IllegalStateException inBackground) {
      return false;
    }
  }

  /** The script whose shortcut was tapped, or null for any other intent. */
  static String scriptOf(Intent intent) {
    ComponentName entry = intent.getComponent();
    return entry != null && ENTRY.equals(entry.getClassName()) ? intent.getStringExtra(SCRIPT) : null;
  }
}
