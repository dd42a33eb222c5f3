package dev.firesteel.deploy.ui;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.security.auth.module.UnixSystem;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.logging.Level;
import java.util.stream.Stream;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.ObjectMapper;
import org.awaitility.core.ConditionFactory;
import org.openqa.selenium.Alert;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.logging.LoggingPreferences;

/** Headless Chromium, from the PATH. */
final class Browser implements AutoCloseable {
  /** A folder for pictures of every page that is seen, if any are wanted. */
  private static final String PICTURES = System.getenv("SCREENSHOTS");

  private static final int HEIGHT = 760;
  private static final String LAYOUT_FAULTS =
      """
      const all = (selector, test, fault) =>
        [...document.querySelectorAll(selector)].filter(test).map(one => fault + ': ' + one.innerText);
      const isBeyond = one => one.getBoundingClientRect().right > innerWidth;
      return [
        ...all('html', one => one.scrollWidth > innerWidth, 'wider than its window'),
        ...all('tr, .heading', one => one.offsetHeight > innerHeight / 3, 'too tall'),
        ...all('.tiles > div', one => one.scrollWidth > one.clientWidth, 'overflows'),
        ...all('.kill', isBeyond, 'out of sight'),
        ...all('a[href*=logType]', one => innerWidth > 1000 && isBeyond(one), 'out of sight')];
      """;

  private final ChromeDriver driver;

  Browser(Path folder) {
    ChromeOptions options = new ChromeOptions().setBinary(onPath("chromium"));
    options.addArguments(
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--disable-dev-shm-usage",
        "--no-proxy-server",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        "--hide-scrollbars",
        "--window-size=1280,900",
        "--user-data-dir=" + folder.resolve("profile"));
    if (new UnixSystem().getUid() == 0) {
      options.addArguments("--no-sandbox");
    }
    LoggingPreferences logs = new LoggingPreferences();
    logs.enable(LogType.BROWSER, Level.WARNING);
    logs.enable(LogType.PERFORMANCE, Level.ALL);
    options.setCapability(ChromeOptions.LOGGING_PREFS, logs);
    driver =
        new ChromeDriver(
            new ChromeDriverService.Builder()
                .usingDriverExecutable(onPath("chromedriver"))
                .usingAnyFreePort()
                .withEnvironment(Map.of("HOME", folder.toString()))
                .withTimeout(Duration.ofMinutes(2))
                .build(),
            options);
    driver.get("about:blank");
    driver.manage().logs().get(LogType.PERFORMANCE);
  }

  void open(String address) {
    driver.get(address);
  }

  /** As a user who gives the token when the browser asks for a password. */
  void openWithToken(String address) {
    driver.get(address.replace("://", "://anyone:" + Visitor.TOKEN + "@"));
  }

  String address() {
    return driver.getCurrentUrl();
  }

  void follow(String linkText) {
    click(By.linkText(linkText));
  }

  void click(String selector) {
    click(By.cssSelector(selector));
  }

  void pressEnter() {
    driver.switchTo().activeElement().sendKeys(Keys.ENTER);
  }

  /** Returns the question. */
  String answerDialog(boolean yes) {
    Alert dialog = driver.switchTo().alert();
    String question = dialog.getText();
    if (yes) {
      dialog.accept();
    } else {
      dialog.dismiss();
    }
    return question;
  }

  String addressOf(String linkText) {
    return driver.findElement(By.linkText(linkText)).getDomProperty("href");
  }

  String text(String selector) {
    return (String) run("return document.querySelector(arguments[0])?.innerText ?? ''", selector);
  }

  /** Waits, without reloading, until the element shows all of these. */
  void expect(String selector, String... texts) {
    settled().untilAsserted(() -> assertThat(text(selector)).contains(texts));
  }

  Object run(String script, Object... arguments) {
    return driver.executeScript(script, arguments);
  }

  /** Waits for the texts, and then checks what holds for every page, on a phone and on a desk. */
  void see(String name, String selector, String... texts) throws IOException {
    expect(selector, texts);
    assertThat(run("return [window.ran ?? 0, document.scripts.length, document.images.length]"))
        .as("no markup took effect")
        .isEqualTo(List.of(0L, 1L, 1L));
    assertThat(driver.getPageSource()).doesNotContain(Visitor.SECRET);
    for (int width : List.of(390, 1280)) {
      resize(width, HEIGHT);
      assertThat(run(LAYOUT_FAULTS)).as("%s at %d px", name, width).isEqualTo(List.of());
      if (PICTURES != null) {
        takePictures(name + "-" + width, width);
      }
    }
  }

  private void takePictures(String name, int width) throws IOException {
    resize(width, (Long) run("return Math.min(3000, document.body.offsetHeight)"));
    for (String scheme : List.of("dark", "light")) {
      driver.executeCdpCommand(
          "Emulation.setEmulatedMedia",
          Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", scheme))));
      Files.write(
          Files.createDirectories(Path.of(PICTURES)).resolve(name + "-" + scheme + ".png"),
          driver.getScreenshotAs(OutputType.BYTES));
    }
    resize(width, HEIGHT);
  }

  private void resize(int width, long height) {
    driver.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
  }

  /**
   * The console's complaints since the last call: failed requests, refusals by the policy, errors.
   */
  List<String> complaints() {
    return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
        .map(LogEntry::getMessage)
        .toList();
  }

  /** The hosts and ports that pages have asked anything of, since the last call. */
  Set<String> sitesAsked() throws IOException {
    Set<String> sites = new TreeSet<>();
    ObjectMapper mapper = new ObjectMapper();
    for (LogEntry entry : driver.manage().logs().get(LogType.PERFORMANCE)) {
      JsonNode message = mapper.readTree(entry.getMessage()).get("message");
      if (message.get("method").asText().equals("Network.requestWillBeSent")) {
        sites.add(
            message
                .at("/params/request/url")
                .asText()
                .replaceFirst("://(?:[^/@]*@)?([^/]*).*", "://$1"));
      }
    }
    return sites;
  }

  @Override
  public void close() {
    driver.quit();
  }

  private void click(By target) {
    settled().untilAsserted(() -> driver.findElement(target).click());
  }

  /** An element may be yet to come, or its page may be on its way out. */
  private static ConditionFactory settled() {
    return Visitor.patiently().ignoreExceptionsInstanceOf(WebDriverException.class);
  }

  private static File onPath(String program) {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator))
        .map(folder -> new File(folder, program))
        .filter(File::canExecute)
        .findFirst()
        .orElseThrow(
            () ->
                new AssertionError(
                    program + " is not on the PATH. Install chromium and chromium-driver."));
  }
}
