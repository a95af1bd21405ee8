package app.lyra.shell;

import android.content.Intent;
import android.net.Uri;

/** Where an intent wants the page to open. None sends, runs or approves anything. */
final class Place {
  private static final String NEW_CHAT = "chat=";

  private Place() {}

  /** The end of the page's fragment, or null to leave the page where it is. */
  static String of(Intent intent) {
    // Coming back through the recent apps delivers the old intent again.
    if ((intent.getFlags() & Intent.FLAG_ACTIVITY_LAUNCHED_FROM_HISTORY) != 0) return null;
    // What Android says of the app in front stays unread.
    if (Intent.ACTION_ASSIST.equals(intent.getAction())) return NEW_CHAT;
    String script = Shortcuts.scriptOf(intent);
    if (script != null) return "script=" + Uri.encode(script);
    // A notification's tap. Any app can send this, so it may name ids and nothing else.
    String ids = intent.getStringExtra("place");
    return ids != null && ids.matches("((chat|request)=[\\w-]{1,64}&?){1,2}") ? ids : null;
  }
}
