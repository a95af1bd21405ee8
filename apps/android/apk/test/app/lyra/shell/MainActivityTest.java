package app.lyra.shell;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertTrue;
import static org.robolectric.Shadows.shadowOf;

import android.app.Activity;
import android.app.Application;
import android.content.ClipData;
import android.content.ClipboardManager;
import android.content.Intent;
import android.content.pm.PackageInfo;
import android.database.Cursor;
import android.net.Uri;
import android.os.Bundle;
import android.os.Looper;
import android.os.ParcelFileDescriptor;
import android.util.TypedValue;
import android.view.View;
import android.webkit.WebChromeClient;
import android.webkit.WebResourceRequest;
import android.webkit.WebView;
import android.widget.TextView;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FileInputStream;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.json.JSONObject;
import org.junit.After;
import org.junit.Before;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.robolectric.Robolectric;
import org.robolectric.RobolectricTestRunner;
import org.robolectric.RuntimeEnvironment;
import org.robolectric.android.controller.ActivityController;
import org.robolectric.annotation.Config;
import org.robolectric.shadows.ShadowToast;
import org.robolectric.shadows.ShadowWebView;

@RunWith(RobolectricTestRunner.class)
@Config(sdk = 35)
public class MainActivityTest {
  private static StandInServer server;

  public static class TestActivity extends MainActivity {
    boolean movedToBack;

    @Override
    public boolean moveTaskToBack(boolean nonRoot) {
      return movedToBack = true;
    }

    @Override
    int port() {
      return server.port();
    }
  }

  private final Application app = RuntimeEnvironment.getApplication();
  private ActivityController<TestActivity> controller;
  private MainActivity activity;

  @Before
  public void listen() throws Exception {
    server = new StandInServer();
  }

  @After
  public void close() {
    controller.close();
    server.close();
  }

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

  @Test
  public void handsAShareToThePageOnce() throws Exception {
    launchToPage();
    Uri photo = offer("a.jpg", "picture".getBytes(UTF_8));
    controller.newIntent(
        new Intent(Intent.ACTION_SEND).putExtra(Intent.EXTRA_TEXT, "看 \"this\"").putExtra(Intent.EXTRA_STREAM, photo));
    until(() -> String.valueOf(web().getLastEvaluatedJavascript()).contains("lyra-share"));
    JSONObject share = new JSONObject(shares().takeShare());
    assertEquals("看 \"this\"", share.getString("text"));
    JSONObject file = share.getJSONArray("files").getJSONObject(0);
    assertEquals("a.jpg cGljdHVyZQ==", file.getString("name") + " " + file.getString("data"));
    assertEquals("", shares().takeShare());
  }

  @Test
  public void leavesOutOfAShareWhatIsTooBigTooManyOrPrivateAndSaysSo() throws Exception {
    ArrayList<Uri> uris = new ArrayList<>();
    uris.add(offer("big", new byte[(Shares.MOST_MIB << 20) + 1]));
    Uri own = Uri.parse("file:///own.xml");
    shadowOf(app.getContentResolver()).registerInputStream(own, new ByteArrayInputStream(new byte[1]));
    uris.add(own);
    for (int index = 0; index <= Shares.MOST_FILES; index++) uris.add(offer("small" + index, new byte[1]));
    launch(new Intent(Intent.ACTION_SEND_MULTIPLE).putParcelableArrayListExtra(Intent.EXTRA_STREAM, uris));
    until(() -> ShadowToast.getTextOfLatestToast() != null);
    var files = new JSONObject(shares().takeShare()).getJSONArray("files");
    assertEquals(Shares.MOST_FILES, files.length());
    assertEquals("small0", files.getJSONObject(0).getString("name"));
  }

  @Test
  public void answersAFileInputWithThePickedFilesOrACancel() throws Exception {
    launchToPage();
    List<Uri[]> answers = new ArrayList<>();
    Uri[] picked = {Uri.parse("content://files/a"), Uri.parse("content://files/b")};
    Intent result = new Intent();
    result.setClipData(ClipData.newRawUri("", picked[0]));
    result.getClipData().addItem(new ClipData.Item(picked[1]));
    for (int code : new int[] {Activity.RESULT_CANCELED, Activity.RESULT_OK}) {
      web().getWebChromeClient().onShowFileChooser(page(), answers::add, new AnyFiles());
      shadowOf(activity).receiveResult(shadowOf(activity).getNextStartedActivityForResult().intent, code, result);
    }
    assertArrayEquals(new Uri[][] {null, picked}, answers.toArray());
  }

  @Test
  public void savesADownloadWhereThePersonPicksAndOwnsUpToHalfOfOne() throws Exception {
    launchToPage();
    assertArrayEquals(StandInServer.FILE, save("/download/whole", "Saved.").toByteArray());
    save("/download/cut", "The file could not");
    assertEquals(0, save("/hello", "The file could not").size());
  }

  private ByteArrayOutputStream save(String link, String message) throws Exception {
    ShadowToast.reset();
    shares().save(link, "账单.txt", "text/plain");
    Intent pick = shadowOf(activity).getNextStartedActivityForResult().intent;
    assertEquals(Intent.ACTION_CREATE_DOCUMENT, pick.getAction());
    assertEquals("账单.txt", pick.getStringExtra(Intent.EXTRA_TITLE));
    Uri place = Uri.parse("content://files" + link);
    ByteArrayOutputStream written = new ByteArrayOutputStream();
    shadowOf(app.getContentResolver()).registerOutputStream(place, written);
    shadowOf(activity).receiveResult(pick, Activity.RESULT_OK, new Intent().setData(place));
    until(() -> String.valueOf(ShadowToast.getTextOfLatestToast()).startsWith(message));
    return written;
  }

  @Test
  public void sharesACopyThatTheChosenAppCanRead() throws Exception {
    launchToPage();
    shares().share("/download/whole", "账单.txt", "text/plain");
    until(() -> shadowOf(app).peekNextStartedActivity() != null);
    Intent send = shadowOf(app).getNextStartedActivity().getParcelableExtra(Intent.EXTRA_INTENT);
    assertEquals("text/plain", send.getType());
    assertTrue((send.getFlags() & Intent.FLAG_GRANT_READ_URI_PERMISSION) != 0);
    Uri uri = send.getParcelableExtra(Intent.EXTRA_STREAM);
    SharedFiles provider = Robolectric.setupContentProvider(SharedFiles.class);
    try (Cursor row = provider.query(uri, null, null, null, null);
        ParcelFileDescriptor file = provider.openFile(uri, "r")) {
      assertTrue(row.moveToFirst());
      assertEquals("账单.txt", row.getString(0));
      assertArrayEquals(StandInServer.FILE, new FileInputStream(file.getFileDescriptor()).readAllBytes());
    }
    assertEquals(0, provider.query(Uri.withAppendedPath(uri, "../other"), null, null, null, null).getCount());
  }

  private static class AnyFiles extends WebChromeClient.FileChooserParams {
    public int getMode() { return MODE_OPEN_MULTIPLE; }
    public String[] getAcceptTypes() { return new String[] {""}; }
    public boolean isCaptureEnabled() { return false; }
    public CharSequence getTitle() { return null; }
    public String getFilenameHint() { return null; }
    public Intent createIntent() { return null; }
  }

  private void launch(Intent intent) {
    controller = Robolectric.buildActivity(TestActivity.class, intent).setup();
    activity = controller.get();
  }

  private void installTermux() {
    PackageInfo termux = new PackageInfo();
    termux.packageName = Termux.PACKAGE;
    shadowOf(app.getPackageManager()).installPackage(termux);
  }

  /** Gives the command that Termux was sent. */
  private Intent launchWithTermux() throws Exception {
    installTermux();
    shadowOf(app).grantPermissions(Termux.PERMISSION);
    launch(new Intent());
    until(() -> shadowOf(app).peekNextStartedService() != null);
    return shadowOf(app).getNextStartedService();
  }

  private void launchToPage() throws Exception {
    server.token = launchWithTermux().getStringExtra("com.termux.RUN_COMMAND_STDIN").trim();
    until(() -> page().getVisibility() == View.VISIBLE);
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

  private Uri offer(String name, byte[] bytes) {
    Uri uri = Uri.parse("content://files/" + name);
    shadowOf(app.getContentResolver()).registerInputStream(uri, new ByteArrayInputStream(bytes));
    return uri;
  }

  private static void until(BooleanSupplier condition) throws InterruptedException {
    for (int tries = 0; !condition.getAsBoolean(); tries++) {
      assertTrue("It never happened.", tries < 3000);
      Thread.sleep(10);
      shadowOf(Looper.getMainLooper()).idle();
    }
  }

  private String origin() { return "http://127.0.0.1:" + server.port(); }
  private String text(int id) { return activity.<TextView>findViewById(id).getText().toString(); }
  private WebView page() { return activity.findViewById(R.id.page); }
  private ShadowWebView web() { return shadowOf(page()); }
  private Bridge shares() { return (Bridge) web().getJavascriptInterface("LyraShell"); }
}
