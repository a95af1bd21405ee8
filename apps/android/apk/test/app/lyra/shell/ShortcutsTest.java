package app.lyra.shell;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertTrue;
import static org.robolectric.Shadows.shadowOf;

import android.content.Intent;
import android.content.pm.ActivityInfo;
import android.content.pm.PackageManager;
import android.content.pm.ShortcutInfo;
import android.content.pm.ShortcutManager;
import android.net.Uri;
import android.view.View;
import org.junit.Test;

public class ShortcutsTest extends ActivityRig {
  private final ShortcutManager launcher = app.getSystemService(ShortcutManager.class);

  @Test
  public void aShortcutOpensItsScriptsPageWhetherOrNotTheAppIsRunning() throws Exception {
    launchToPage();
    Intent tap = pin("整理-photos");
    String address = origin() + "/#token=" + server.token + "&script=%E6%95%B4%E7%90%86-photos";
    controller.newIntent(tap);
    until(() -> address.equals(web().getLastLoadedUrl()));

    controller.close();
    launch(tap);
    until(() -> page().getVisibility() == View.VISIBLE);
    assertEquals(address, web().getLastLoadedUrl());
    assertNull(Place.of(tap.addFlags(Intent.FLAG_ACTIVITY_LAUNCHED_FROM_HISTORY)));
  }

  @Test
  public void aNameStaysOneValueInTheAddress() throws Exception {
    launchToPage();
    assertEquals("script=a%26request%3Db", Place.of(pin("a&request=b")));
  }

  @Test
  public void noOtherAppCanNameAScript() throws Exception {
    launchToPage();
    Intent tap = pin("tidy");
    ActivityInfo entry = app.getPackageManager().getActivityInfo(tap.getComponent(), 0);
    assertEquals(MainActivity.class.getName(), entry.targetActivity);
    assertFalse(entry.exported);
    Intent exported = new Intent(tap).setClass(app, MainActivity.class);
    assertNull(Place.of(exported));
    assertNull(Place.of(exported.putExtra("place", "script=tidy").setData(Uri.parse(origin() + "/#/scripts/tidy"))));
  }

  @Test
  public void saysWhenTheLauncherTakesNoShortcuts() throws Exception {
    launchToPage();
    shadowOf(launcher).setIsRequestPinShortcutSupported(false);
    assertFalse(bridge().addShortcut("tidy"));
    assertTrue(launcher.getPinnedShortcuts().isEmpty());
  }

  @Test
  public void isOfferedAsTheAssistantAndOpensAnEmptyChat() throws Exception {
    Intent assist = new Intent(Intent.ACTION_ASSIST);
    ActivityInfo offered = app.getPackageManager().resolveActivity(assist, PackageManager.MATCH_DEFAULT_ONLY).activityInfo;
    assertEquals(MainActivity.class.getName(), offered.name);
    assertTrue(offered.exported);

    launchToPage();
    controller.newIntent(assist.putExtra(Intent.EXTRA_TEXT, "/tidy").putExtra("script", "tidy"));
    until(() -> web().getLastLoadedUrl().equals(origin() + "/#token=" + server.token + "&chat="));
    assertEquals("", bridge().takeShare());
  }

  /** Gives the intent that the launcher would send. */
  private Intent pin(String script) {
    assertTrue(bridge().addShortcut(script));
    ShortcutInfo shortcut = launcher.getPinnedShortcuts().get(0);
    assertEquals(script, shortcut.getShortLabel());
    return shortcut.getIntent();
  }
}
