package dev.firesteel.deploy.ui;

import static dev.firesteel.deploy.ui.Visitor.MARKUP;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.SparkException;
import org.apache.spark.api.java.JavaFutureAction;
import org.apache.spark.api.java.JavaRDD;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Needs chromium and chromedriver on the PATH. */
@Tag("slow")
class PagesInBrowserTest {
  @TempDir Path folder;
  private Cluster cluster;
  private Browser browser;
  private JavaRDD<Integer> cached;
  private String applicationSite;

  @BeforeEach
  void start() {
    cluster = new Cluster(folder);
    applicationSite = Jobs.site(cluster.context);
    cached = Jobs.runThree(cluster.context);
    browser = new Browser(folder);
  }

  @AfterEach
  void stop() {
    cluster.close();
    if (browser != null) {
      browser.close();
    }
  }

  @Test
  void everyPageIsReachedByClickingAndShowsMarkupAsText() throws Exception {
    cluster.submit(Cluster.Waiter.class);
    browser.openWithToken(applicationSite + "/environment/");
    browser.see("environment", "#settings", "spark.authenticate.secret", "(redacted)", MARKUP);
    // The browser remembers the token for a site that has once asked for it.
    String applicationId = cluster.context.sc().applicationId();
    browser.openWithToken(
        cluster.workerSite() + "/logPage/?logType=stdout&executorId=0&appId=" + applicationId);

    browser.open(cluster.masterSite());
    browser.expect("#drivers", "Waiter", "Running");
    browser.see("master", "#applications", MARKUP, "Running");
    browser.follow(MARKUP);
    browser.see("master-application", "h1", MARKUP);
    browser.follow(cluster.worker.id());
    browser.see("worker", "#executors", MARKUP);
    browser.click("#drivers td a");
    browser.expect("#log", "Waiting");
    browser.follow("Processes");
    browser.follow(cluster.master.url());
    browser.follow("Jobs");
    clickThroughTheApplication();

    assertThat(browser.complaints()).isEmpty();
    assertThat(browser.sitesAsked())
        .containsExactlyInAnyOrder(cluster.masterSite(), cluster.workerSite(), applicationSite);
  }

  private void clickThroughTheApplication() throws IOException {
    browser.see("jobs", "#ended-jobs", MARKUP, "Failed", "1 skipped");
    browser.click("a[href='/jobs/job/?id=2']");
    browser.see("job", "#why-it-failed", MARKUP);
    browser.click("#stages a.text");
    browser.see("failed-stage", "#failed-tasks", MARKUP, "4 attempts");
    browser.follow("Stages");
    browser.see("stages", "#ended-stages", "Complete", "Failed");
    browser.click("a[href='/stages/stage/?id=0&attempt=0']");
    browser.see("stage", "#successful-tasks-compared", "Median", "Shuffle write");
    assertThat(
            browser.run(
                "return [...document.querySelectorAll('#timeline rect')].filter(bar => bar.getBoundingClientRect().width > 0).length"))
        .isEqualTo(4L);
    browser.follow("Duration");
    browser.expect("th[aria-sort]", "Duration");
    browser.follow("Failures");
    browser.click("#failed-tasks .headline");
    browser.see("failures", "#failed-tasks pre", MARKUP, "Jobs.explode", "the root cause");
    browser.follow("Storage");
    browser.see("storage", "#cached-rdds", MARKUP, "2 / 2");
    browser.follow(MARKUP);
    browser.see("rdd", "main", "RDD " + cached.id(), MARKUP);
    browser.follow("Executors");
    browser.see("executors", "#executors", "Alive");
    browser.follow("stdout");
    browser.see("log", "#log", MARKUP);
  }

  @Test
  void pagesRefreshInPlaceAndTheirButtonsKill() throws Exception {
    browser.open(applicationSite + "/failures/");
    browser.click("#failed-jobs .headline");
    browser.click("#failed-tasks .headline");
    browser.run(
        "window.opened = document.querySelector('#job-2'); opened.querySelector('pre').scrollTop = 40; scrollTo(0, 60)");

    assertThatThrownBy(() -> cached.foreach(sum -> Integer.parseInt("later")))
        .isInstanceOf(SparkException.class);

    browser.expect("#failed-jobs", "Job 3");
    assertThat(
            browser.run(
                "return [...document.querySelectorAll('#failed-jobs details')].map(one => one.open)"))
        .isEqualTo(List.of(false, true));
    assertThat(
            browser.run(
                "return [opened.isConnected, opened.querySelector('pre').scrollTop, scrollY >= 60]"))
        .isEqualTo(List.of(true, 40L, true));

    killAJob();
    killADriverAndTheApplication();
    assertThat(browser.complaints()).isEmpty();

    browser.open(applicationSite + "/jobs/");
    cluster.context.stop();
    browser.expect("#live", "Offline");
    browser.expect("#ended-jobs", "Waits for ever");
  }

  private void killAJob() throws IOException {
    browser.openWithToken(applicationSite + "/jobs/");
    JavaFutureAction<Void> endless = Jobs.startEndless(cluster.context);
    browser.see("running-job", "#running-jobs", "Waits for ever");
    browser.click(".kill");
    browser.answerDialog(false);
    assertThat(endless.isDone()).isFalse();
    browser.click(".kill");
    browser.answerDialog(true);
    browser.expect("#ended-jobs", "Waits for ever");
    assertThatThrownBy(endless::get).hasMessageContaining("cancelled");
  }

  private void killADriverAndTheApplication() throws Exception {
    browser.openWithToken(cluster.masterSite());
    cluster.submit(Cluster.Waiter.class);
    browser.expect("#drivers", "Running");
    browser.click("#drivers .kill");
    browser.answerDialog(true);
    browser.expect("#ended-drivers", "Killed");
    browser.click("#applications .kill");
    browser.answerDialog(true);
    browser.see("master-after-kills", "#ended-applications", "Killed");
  }
}
