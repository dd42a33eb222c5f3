package dev.firesteel.deploy.ui;

import static dev.firesteel.deploy.ui.Jobs.LONG_NAME;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firesteel.common.Hosts;
import dev.firesteel.common.SecurityManager;
import dev.firesteel.common.Settings;
import dev.firesteel.monitoring.history.HistoryServer;
import dev.firesteel.monitoring.ui.Site;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkException;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaFutureAction;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import scala.Tuple2;

/** A developer's view of a local run, and of its history. Needs chromium and chromedriver. */
@Tag("slow")
class LocalRunInBrowserTest {
  private static Browser browser;

  @TempDir Path folder;
  private JavaSparkContext context;
  private String site;

  @BeforeAll
  static void openBrowser(@TempDir Path home) {
    browser = new Browser(home);
  }

  @AfterAll
  static void closeBrowser() {
    browser.close();
  }

  @AfterEach
  void stop() {
    browser.open("about:blank");
    context.stop();
  }

  @Test
  void oneLinkSignsInAndAFocusedKillButtonStaysWithItsJob() {
    start(conf().set("spark.executorEnv.OPENAI_API_KEY", "sk-1"));
    JavaFutureAction<Void> first = Jobs.startEndless(context);

    browser.open(Site.signInLink(site, Visitor.TOKEN, "/"));
    browser.expect("#running-jobs", "Waits for ever");
    assertThat(browser.address()).isEqualTo(site + "/jobs/");
    browser.run("document.querySelector('.kill').focus()");
    JavaFutureAction<Void> second = Jobs.startEndless(context);
    browser.expect("#running-jobs .count", "2");
    browser.pressEnter();
    assertThat(browser.answerDialog(true)).isEqualTo("Kill job 0 (Waits for ever)?");

    browser.expect("#ended-jobs", "Killed");
    assertThatThrownBy(first::get).hasMessageContaining("cancelled");
    assertThat(second.isDone()).isFalse();
    browser.follow("Environment");
    browser.expect("#settings", "OPENAI_API_KEY");
    assertThat(browser.text("main")).doesNotContain("sk-1");
  }

  @Test
  void thePillSaysWhetherThePageIsCurrent() throws Exception {
    start(conf());
    JavaRDD<Integer> cached = context.parallelize(List.of(1), 1).cache();
    cached.count();
    Visitor.patiently()
        .until(() -> Visitor.stranger(site).get("/storage/rdd/?id=0").statusCode() == 200);
    browser.open(site + "/storage/rdd/?id=0");
    browser.expect("#live", "Live");
    browser.click("#live");
    browser.expect("#live", "Paused");
    browser.click("#live");

    cached.unpersist();
    browser.expect("#live", "Gone");
    browser.expect("#stale", "RDD 0 is not cached now.", "This is how things stood at");
    browser.open(site + "/storage/rdd/?id=0");
    browser.see("not-found", "main", "RDD 0 is not cached now.");
    browser.follow("Back to Jobs");
    browser.expect("#live", "Live");

    context.stop();
    browser.expect("#live", "Offline");
    try (ServerSocket silent = new ServerSocket()) {
      silent.setReuseAddress(true);
      silent.bind(
          new InetSocketAddress(InetAddress.getLoopbackAddress(), URI.create(site).getPort()));
      browser.see("no-answer", "#live", "No answer");
    }
  }

  @Test
  void theOneFailedTaskAmongFiftyThousandIsAClickAway() throws IOException {
    start(conf().setMaster("local[2,2]"));
    context
        .parallelize(List.of(1), 50_000)
        .foreachPartition(
            none -> {
              if (TaskContext.getPartitionId() == 31_415
                  && TaskContext.get().attemptNumber() == 0) {
                throw new IllegalStateException("a passing fault");
              }
            });

    browser.open(site + "/stages/stage/?id=0");
    browser.expect("h1 + .badge", "Complete");
    browser.follow("Failed 1");
    browser.see("one-failed-task", "#tasks tbody", "31415", "a passing fault");
    browser.follow("partition 31415");
    browser.expect("#tasks tbody", "Failed", "Success");
    assertThat(browser.text("#tasks .count")).isEqualTo("2");
  }

  @Test
  void skewIsNamedWhileTheHotTaskRuns() throws IOException {
    start(conf());
    Jobs.startSkewed(context);

    browser.open(site + "/jobs/job/?id=0");
    browser.expect("main", "Partition 1 is still running, and has read 5,000 records");
    browser.follow("See its tasks");
    browser.see("skew", "main", "The data is skewed.");
  }

  @Test
  void aJobIsDrawnAndTheHistoryServerShowsItAgain() throws Exception {
    start(conf().set("spark.eventLog.enabled", "true").set("spark.eventLog.dir", folder + ""));
    runAJoinAndAFailure();
    browser.open(site + "/jobs/job/?id=0");
    expectTheJoin("graph");
    browser.open(site + "/jobs/job/?id=1");
    browser.see("not-reached", "main", "Failed", "1 not reached", "0 / 2");
    context.stop();
    Files.writeString(folder.resolve("scribbles"), "no log");

    Settings settings =
        Settings.of(
            Map.of(
                "spark.authenticate.secret",
                Visitor.SECRET,
                "spark.history.fs.logDirectory",
                folder.toString()));
    try (HistoryServer history =
        new HistoryServer(Hosts.LOOPBACK, 0, settings, new SecurityManager(settings))) {
      browser.open(history.url());
      browser.see("history", "#damaged-logs", "scribbles");
      browser.follow(LONG_NAME);
      browser.see("history-jobs", "#ended-jobs", "Succeeded", "Failed");
      browser.click("a[href$='/jobs/job/?id=0']");
      expectTheJoin("history-job");
      browser.click("#graph a");
      browser.expect("#tasks", "Success");
    }
  }

  private void runAJoinAndAFailure() {
    context.setJobGroup(LONG_NAME, LONG_NAME);
    JavaPairRDD<Integer, Integer> pairs =
        context
            .parallelize(IntStream.range(0, 2000).boxed().toList(), 4)
            .mapToPair(number -> new Tuple2<>(number % 100, number))
            .setName(LONG_NAME)
            .cache();
    assertThat(pairs.reduceByKey(Integer::sum, 2).join(pairs, 3).count()).isEqualTo(2000);
    assertThatThrownBy(() -> pairs.mapValues(number -> number / 0).groupByKey(2).count())
        .isInstanceOf(SparkException.class);
  }

  private static void expectTheJoin(String picture) throws IOException {
    browser.see(picture, "#graph", "Stage 3", "cached", "Test.java:", " B");
    browser.expect(".tiles", "Shuffle write", "records");
    assertThat(browser.run("return document.querySelectorAll('#graph .shuffle').length"))
        .isEqualTo(3L);
    assertThat((Long) browser.run("return document.querySelectorAll('.stage.critical').length"))
        .isBetween(2L, 3L);
  }

  private static SparkConf conf() {
    return Jobs.conf("local[2]").setAppName(LONG_NAME);
  }

  private void start(SparkConf conf) {
    context = new JavaSparkContext(conf);
    site = Jobs.site(context);
  }
}
