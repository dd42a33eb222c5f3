package dev.firesteel.monitoring.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.firesteel.core.driver.Driver;
import dev.firesteel.monitoring.application.ApplicationList;
import dev.firesteel.monitoring.application.ApplicationRoutes;
import dev.firesteel.monitoring.application.ApplicationView;
import dev.firesteel.monitoring.http.HttpException;
import dev.firesteel.monitoring.http.HttpRequest;
import dev.firesteel.monitoring.http.HttpResponse;
import dev.firesteel.monitoring.http.Routes;
import dev.firesteel.monitoring.ui.Block;
import dev.firesteel.monitoring.ui.Cell;
import dev.firesteel.monitoring.ui.Facts;
import dev.firesteel.monitoring.ui.Formats;
import dev.firesteel.monitoring.ui.Json;
import dev.firesteel.monitoring.ui.Link;
import dev.firesteel.monitoring.ui.Notice;
import dev.firesteel.monitoring.ui.Page;
import dev.firesteel.monitoring.ui.Query;
import dev.firesteel.monitoring.ui.Site;
import dev.firesteel.monitoring.ui.Table;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Spark's paths on a history server. */
record HistoryRoutes(LogIndex index, OpenedLogs opened) {
  private static final Duration PATIENCE = Duration.ofSeconds(5);

  /** What the paths of one attempt start with. */
  static String rootOf(ApplicationList.Attempt attempt) {
    return "/history/"
        + segment(attempt.id())
        + (attempt.attemptId().isEmpty() ? "" : "/" + segment(attempt.attemptId()));
  }

  /** With {@code confidential}, even a client on loopback needs the token for everything. */
  Routes routes(boolean confidential) {
    Site site = new Site("History", new Link("Applications", "/"));
    Routes routes = confidential ? site.routes().hideStatus() : site.routes();
    String application = ApplicationRoutes.APPLICATIONS + "/{app}";
    routes
        .status(
            "/",
            request -> {
              boolean complete = index.awaitFirstScan(PATIENCE);
              return site.respond(request, query -> list(query, complete));
            })
        .status(
            "/api/v1/version",
            request -> Json.response(Json.object().put("spark", Driver.SPARK_VERSION)))
        .status(
            ApplicationRoutes.APPLICATIONS,
            request -> {
              index.awaitFirstScan(PATIENCE);
              return Json.response(ApplicationList.json(attempts(index.newestFirst()), request));
            })
        .status(
            application,
            request -> Json.response(ApplicationList.jsonOfOne(attempts(named(request)))));
    // The first route that fits wins, so a page's name is never taken for an attempt's.
    ApplicationRoutes shared = new ApplicationRoutes(site, this::view, false);
    for (String attempt : List.of("", "/{run}")) {
      shared.addWebUi(routes, "/history/{app}" + attempt);
      shared.addApi(routes, application + attempt);
    }
    return routes
        .status("/history/{app}", this::toJobs)
        .status("/history/{app}/{run}", this::toJobs);
  }

  private HttpResponse toJobs(HttpRequest request) {
    return HttpResponse.redirect(rootOf(named(request).get(0).attempt()) + "/jobs/");
  }

  private ApplicationView view(HttpRequest request) {
    LogIndex.Listed latest = named(request).get(0);
    return opened.view(latest.log(), rootOf(latest.attempt()));
  }

  private List<LogIndex.Listed> named(HttpRequest request) {
    String id = request.variable("app");
    Optional<String> attempt = request.optionalVariable("run");
    List<LogIndex.Listed> found =
        index.attemptsOf(id).stream()
            .filter(one -> attempt.map(one.attempt().attemptId()::equals).orElse(true))
            .toList();
    if (found.isEmpty()) {
      throw new HttpException(
          404,
          "There is no event log of "
              + id
              + attempt.map(run -> ", attempt " + run + ",").orElse("")
              + " here.");
    }
    return found;
  }

  private Page list(Query query, boolean complete) {
    List<Block> blocks = new ArrayList<>();
    blocks.add(Facts.line().add("Event logs", String.join(", ", index.places())));
    if (!complete) {
      blocks.add(new Notice("", "The logs are still being listed."));
    }
    blocks.add(
        new Table<>("Applications", index.newestFirst())
            .cell(
                "Application",
                one ->
                    Cell.link(one.attempt().name(), rootOf(one.attempt()) + "/jobs/")
                        .withNote(one.attempt().id()))
            .text("Attempt", one -> one.attempt().attemptId())
            .cell("State", HistoryRoutes::state)
            .text("User", one -> one.attempt().user())
            .text("Started", one -> Formats.time(one.attempt().startTime()))
            .sparse(
                "Duration",
                one -> Math.max(0, one.attempt().endTime() - one.attempt().startTime()),
                Formats::duration)
            .quantity("Log size", one -> one.log().size(), Formats::bytes)
            .paged(query));
    List<LogIndex.Problem> problems = index.problems();
    if (!problems.isEmpty()) {
      blocks.add(
          new Table<>("Damaged logs", problems)
              .text("Log", LogIndex.Problem::path)
              .text("Problem", LogIndex.Problem::reason)
              .paged(query));
    }
    return new Page("History", List.of(), blocks);
  }

  /** A log does not say how its program exited. */
  private static Cell state(LogIndex.Listed one) {
    if (one.attempt().endTime() != 0) {
      return Cell.state("ENDED");
    }
    return one.log().inProgress()
        ? Cell.state("INCOMPLETE").withNote("running, or died")
        : Cell.state("DAMAGED");
  }

  private static List<ApplicationList.Attempt> attempts(List<LogIndex.Listed> listed) {
    return listed.stream().map(LogIndex.Listed::attempt).toList();
  }

  private static String segment(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }
}
