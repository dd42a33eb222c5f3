package dev.firesteel.deploy.ui;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firesteel.deploy.worker.Worker;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.SparkConf;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import scala.Tuple2;

/** An operator's view of what has gone wrong on a cluster. Needs chromium and chromedriver. */
@Tag("slow")
class TroubleInBrowserTest {
  /** A cluster-mode program that fails after it has stopped its context. */
  public static final class ReconcilesTheQuarterlyRevenueOfEveryRegionAndThenThrows {
    public static void main(String[] arguments) {
      new JavaSparkContext(new SparkConf().setAppName(Jobs.LONG_NAME)).stop();
      throw new IllegalStateException("out of cheese");
    }
  }

  private static Browser browser;

  @TempDir Path folder;
  private Cluster cluster;

  @BeforeAll
  static void openBrowser(@TempDir Path home) {
    browser = new Browser(home);
  }

  @AfterAll
  static void closeBrowser() {
    browser.close();
  }

  @BeforeEach
  void start() {
    cluster = new Cluster(folder);
  }

  @AfterEach
  void stop() {
    browser.open("about:blank");
    cluster.close();
  }

  @Test
  void anExecutorThatRanOutOfMemorySaysSoAndItsWorkIsCountedOnce() throws Exception {
    String id = cluster.context.sc().applicationId();
    cluster
        .context
        .parallelize(IntStream.range(0, 100).boxed().toList(), 4)
        .mapToPair(number -> new Tuple2<>(number % 10, number))
        .reduceByKey(Integer::sum, 1)
        .foreach(
            pair -> {
              List<long[]> hoard = new ArrayList<>();
              while (TaskContext.get().taskAttemptId() == 4) {
                hoard.add(new long[1 << 20]);
              }
            });
    browser.open(Jobs.site(cluster.context) + "/jobs/job/?id=0");
    browser.expect("h1 + .badge", "Succeeded");
    browser.see("computed-again", "main", "5 / 5", "4 computed again", "ran out of memory");
    browser.follow("Executors");
    browser.see("lost-executor", "#executors", "ran out of memory");

    assertThatThrownBy(() -> cluster.context.parallelize(List.of(0), 1).foreach(n -> n /= n))
        .hasMessageContaining("by zero");
    cluster.context.stop();
    browser.open(cluster.masterSite() + "/app/?appId=" + id);
    browser.expect("h1 + .badge", "Failed");
    browser.expect("main", "Its last job failed.");
    browser.see("failed-application", "#executors", "Failed", "ran out of memory", "Ended");
    assertThat(browser.addressOf("History")).isEqualTo(Cluster.HISTORY + "/history/" + id);
    browser.follow(cluster.worker.id());
    browser.see("ended-executors", "#ended-executors", "Failed", "ran out of memory", "Ended");
    assertThat(browser.text("main")).doesNotContain("Killed");
    assertThat(
            Visitor.stranger(cluster.masterSite())
                .json("/json")
                .at("/completedapps/0/state")
                .asText())
        .isEqualTo("FINISHED");
  }

  @Test
  void aFailedDriverAndItsApplicationNameEachOtherAndItsLogOutlastsItsWorker() throws Exception {
    cluster.context.stop();
    String driver = cluster.submit(ReconcilesTheQuarterlyRevenueOfEveryRegionAndThenThrows.class);
    browser.open(cluster.masterSite());
    browser.expect("#ended-drivers", "Failed");
    Worker stopped = cluster.worker;
    cluster.restartWorker();
    cluster.submit(Cluster.Waiter.class);

    browser.expect("#drivers", "Running");
    browser.expect("#workers", stopped.id(), "Stopped", "Alive");
    browser.see("master-with-drivers", "#ended-applications", driver, "Failed", "Finished");
    assertThat(browser.text("#workers a")).isEqualTo(cluster.worker.id());
    assertThat(browser.run("return document.querySelectorAll('#workers a').length")).isEqualTo(1L);
    browser.click("#ended-drivers a[href^='/app/']");
    browser.see("application-of-a-driver", "main", Jobs.LONG_NAME, driver, "Its driver failed.");
    browser.openWithToken(browser.addressOf("stderr"));
    browser.expect("#log", "out of cheese");
  }

  @Test
  void aLogThatGrowsKeepsTheReadersPlace() throws Exception {
    Path log = folder.resolve("work/driver-20310203040506-0000/stdout");
    Files.createDirectories(log.getParent());
    Files.writeString(log, "€€€€€€€€€€\n".repeat(5_000));
    browser.openWithToken(
        cluster.workerSite() + "/logPage/?logType=stdout&driverId=driver-20310203040506-0000");
    String before = browser.text("#log code");
    browser.run("document.querySelector('.log').scrollTop = 300");

    Files.writeString(log, "žžžžžžžžžž\n".repeat(9_000) + "the end", StandardOpenOption.APPEND);

    browser.expect("#log code", "the end");
    assertThat(browser.text("#log code")).startsWith(before).doesNotContain("\uFFFD");
    assertThat(browser.run("return document.querySelector('.log').scrollTop")).isEqualTo(300L);
  }
}
