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
import org.openqa.selenium.By;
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

  void answerDialog(boolean yes) {
    if (yes) {
      driver.switchTo().alert().accept();
    } else {
      driver.switchTo().alert().dismiss();
    }
  }

  /** Waits, without reloading, until the element shows all of these. */
  void expect(String selector, String... texts) {
    settled()
        .untilAsserted(
            () ->
                assertThat(
                        (String)
                            run(
                                "return document.querySelector(arguments[0])?.innerText ?? ''",
                                selector))
                    .contains(texts));
  }

  Object run(String script, Object... arguments) {
    return driver.executeScript(script, arguments);
  }

  /** Checks what holds for every page, and leaves its pictures in target/screenshots. */
  void inspect(String name) throws IOException {
    assertThat(run("return [window.ran ?? 0, document.scripts.length, document.images.length]"))
        .as("no markup took effect")
        .isEqualTo(List.of(0L, 1L, 1L));
    assertThat(run("return document.documentElement.scrollWidth <= innerWidth"))
        .as("fits its window")
        .isEqualTo(true);
    assertThat(driver.getPageSource()).doesNotContain(Visitor.SECRET);
    Path folder = Files.createDirectories(Path.of("target/screenshots"));
    for (String scheme : List.of("dark", "light")) {
      driver.executeCdpCommand(
          "Emulation.setEmulatedMedia",
          Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", scheme))));
      Files.write(
          folder.resolve(name + "-" + scheme + ".png"), driver.getScreenshotAs(OutputType.BYTES));
    }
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
