package app.lyra.shell;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertTrue;
import static org.robolectric.Shadows.shadowOf;

import android.app.Activity;
import android.content.ClipData;
import android.content.ClipboardManager;
import android.content.Intent;
import android.net.Uri;
import android.os.Bundle;
import android.util.TypedValue;
import android.webkit.WebResourceRequest;
import java.lang.reflect.Proxy;
import java.util.List;
import org.junit.Test;
import org.robolectric.annotation.Config;

public class MainActivityTest extends ActivityRig {
  @Test
  public void startsLyraAndLoadsItOnlyOnceItHasProvedItself() throws Exception {
    Intent command = launchWithTermux();
    assertEquals("com.termux.app.RunCommandService", command.getComponent().getClassName());
    assertArrayEquals(
        new String[] {"-c", "exec lyra serve --no-open --port " + server.port() + " --token-stdin"},
        command.getStringArrayExtra("com.termux.RUN_COMMAND_ARGUMENTS"));
    String token = command.getStringExtra("com.termux.RUN_COMMAND_STDIN").trim();
    assertTrue(token.matches("[0-9a-f]{64}"));

    server.wrongProof = true;
    int asked = server.requests.size();
    until(() -> server.requests.size() > asked + 2);
    assertNull(web().getLastLoadedUrl());
    assertFalse(server.requests.toString().contains(token));

    server.token = token;
    server.wrongProof = false;
    until(() -> web().getLastLoadedUrl() != null);
    assertEquals(origin() + "/#token=" + token, web().getLastLoadedUrl());
    assertFalse(activity.findViewById(R.id.status).isShown());
  }

  @Test
  public void keepsItsTokenAndLeavesARunningLyraAlone() throws Exception {
    launchToPage();
    activity = controller.recreate().get();
    until(() -> web().getLastLoadedUrl() != null);
    assertNull(shadowOf(app).getNextStartedService());
  }

  @Test
  public void unloadsThePageAndStartsAgainWhenLyraHasGone() throws Exception {
    launchToPage();
    controller.pause().stop();
    server.token = null;
    controller.restart().resume();
    until(() -> shadowOf(app).peekNextStartedService() != null);
    assertEquals("about:blank", web().getLastLoadedUrl());
  }

  @Test
  @Config(qualifiers = "zh-rCN-night")
  public void saysThatTermuxIsMissingInChineseAndInTheDark() throws Exception {
    launch(new Intent());
    until(() -> text(R.id.message).contains("尚未安装 Termux"));
    activity.findViewById(R.id.mend).performClick();
    assertEquals(Termux.DOWNLOAD, shadowOf(app).getNextStartedActivity().getDataString());
    TypedValue light = new TypedValue();
    int isLightTheme = app.getResources().getIdentifier("isLightTheme", "attr", "android");
    assertTrue(activity.getTheme().resolveAttribute(isLightTheme, light, true));
    assertEquals(0, light.data);
  }

  @Test
  public void asksForThePermissionThenPointsToTheSettings() throws Exception {
    installTermux();
    launch(new Intent());
    until(() -> text(R.id.message).contains("needs the permission"));
    activity.findViewById(R.id.mend).performClick();
    assertEquals(Termux.PERMISSION, shadowOf(activity).getLastRequestedPermission().requestedPermissions[0]);
    activity.onRequestPermissionsResult(0, new String[] {Termux.PERMISSION}, new int[] {-1});
    assertEquals("Open settings", text(R.id.mend));
    shadowOf(app).grantPermissions(Termux.PERMISSION);
    activity.findViewById(R.id.retry).performClick();
    until(() -> shadowOf(app).peekNextStartedService() != null);
  }

  @Test
  public void explainsEachWayInWhichTheCommandEnds() throws Exception {
    launchWithTermux();
    commandEnds(0, "Lyra is running there already.", null);
    assertEquals("Starting Lyra…", text(R.id.message));
    commandEnds(127, "exec: lyra: not found", null);
    assertTrue(text(R.id.message).contains("not installed in Termux"));
    commandEnds(1, "The port is in use.", null);
    assertEquals("The port is in use.", text(R.id.detail));
    commandEnds(0, null, "RunCommandService requires `allow-external-apps` property to be set to `true`");
    activity.findViewById(R.id.mend).performClick();
    ClipData copied = app.getSystemService(ClipboardManager.class).getPrimaryClip();
    assertEquals(text(R.id.detail), copied.getItemAt(0).getText().toString());
    assertEquals(Termux.SCREEN, shadowOf(app).getNextStartedActivity().getComponent());
  }

  @Test
  public void opensOutsideLinksInTheBrowserAndOtherSchemesNowhere() throws Exception {
    launchToPage();
    assertFalse(leaves(origin() + "/#/files"));
    assertTrue(leaves("intent://x#Intent;end") && leaves("file:///a.txt"));
    assertNull(shadowOf(app).getNextStartedActivity());
    for (String url : List.of("https://example.com/", origin() + "@example.com/")) {
      assertTrue(leaves(url));
      assertEquals(url, shadowOf(app).getNextStartedActivity().getDataString());
    }
  }

  @Test
  public void theBackKeyGoesBackInThePageThenLeavesItRunning() throws Exception {
    launchToPage();
    web().pushEntryToHistory(origin() + "/");
    web().pushEntryToHistory(origin() + "/#/files");
    activity.onBackPressed();
    assertFalse(controller.get().movedToBack);
    activity.onBackPressed();
    assertEquals(1, web().getGoBackInvocations());
    assertTrue(controller.get().movedToBack);
  }

  @Test
  public void opensWhereANotificationPointsAndTakesNothingButIds() throws Exception {
    launchToPage();
    controller.newIntent(new Intent().putExtra("place", "request=ab12&chat=cd34"));
    until(() -> web().getLastLoadedUrl().endsWith("&request=ab12&chat=cd34"));
    controller.newIntent(new Intent().putExtra("place", "chat=ef56"));
    controller.newIntent(new Intent().putExtra("place", "chat=x&token=other"));
    until(() -> web().getLastLoadedUrl().endsWith("&chat=ef56"));
  }

  private void commandEnds(int exitCode, String stderr, String errmsg) {
    Bundle result = new Bundle();
    result.putInt("exitCode", exitCode);
    result.putString("stderr", stderr);
    result.putString("errmsg", errmsg);
    activity.onActivityResult(MainActivity.COMMAND_ENDED, Activity.RESULT_OK, new Intent().putExtra("result", result));
  }

  private boolean leaves(String url) {
    Class<?>[] type = {WebResourceRequest.class};
    Object request =
        Proxy.newProxyInstance(
            type[0].getClassLoader(), type, (self, method, args) -> method.getName().equals("getUrl") ? Uri.parse(url) : true);
    return web().getWebViewClient().shouldOverrideUrlLoading(page(), (WebResourceRequest) request);
  }
}
