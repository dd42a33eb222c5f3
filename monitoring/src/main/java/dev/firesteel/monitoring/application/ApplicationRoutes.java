package dev.firesteel.monitoring.application;

import dev.firesteel.monitoring.http.HttpException;
import dev.firesteel.monitoring.http.HttpRequest;
import dev.firesteel.monitoring.http.Routes;
import dev.firesteel.monitoring.status.ApplicationStatus;
import dev.firesteel.monitoring.ui.Block;
import dev.firesteel.monitoring.ui.Formats;
import dev.firesteel.monitoring.ui.Json;
import dev.firesteel.monitoring.ui.Link;
import dev.firesteel.monitoring.ui.Notice;
import dev.firesteel.monitoring.ui.Page;
import dev.firesteel.monitoring.ui.Query;
import dev.firesteel.monitoring.ui.Site;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;

/**
 * Spark's paths for an application, for its own web UI and for the history server. An answer is
 * gathered under the status's lock, and rendered outside it.
 *
 * @param find throws an {@link HttpException} if the request names no application
 */
public record ApplicationRoutes(
    Site site, Function<HttpRequest, ApplicationView> find, boolean canKill) {
  public static final String APPLICATIONS = "/api/v1/applications";

  static final List<Link> TABS =
      List.of(
          new Link("Jobs", "/jobs/"),
          new Link("Stages", "/stages/"),
          new Link("Failures", "/failures/"),
          new Link("Storage", "/storage/"),
          new Link("Executors", "/executors/"),
          new Link("Environment", "/environment/"));

  /** The item's own page cannot tell whether it never was, or has been dropped. */
  static HttpException notKept(String what, int id, String limit) {
    return new HttpException(
        404, "There is no " + what + " " + id + ". The oldest are dropped past " + limit + ".");
  }

  public void addWebUi(Routes routes, String root) {
    routes
        .status(root + "/jobs", page((view, query) -> jobs(view).list(query)))
        .status(root + "/jobs/job", page((view, query) -> jobs(view).one(query)))
        .status(root + "/failures", page((view, query) -> jobs(view).failures()))
        .status(root + "/stages", page((view, query) -> stages(view).list(query)))
        .status(root + "/stages/stage", page((view, query) -> stages(view).one(query)))
        .status(root + "/storage", page((view, query) -> new StoragePages(view).list(query)))
        .status(root + "/storage/rdd", page((view, query) -> new StoragePages(view).one(query)))
        .status(
            root + "/executors",
            page((view, query) -> new ExecutorsPage(view.status()).page(query)))
        .confidential(
            root + "/environment", page((view, query) -> environment(view.status()).page()));
  }

  /** All that lies below the application's own path. */
  public void addApi(Routes routes, String application) {
    String attempt = application + "/stages/{stage}/{attempt}";
    routes
        .status(application + "/jobs", api(RestApi::jobs))
        .status(application + "/jobs/{job}", api(RestApi::job))
        .status(application + "/stages", api(RestApi::stages))
        .status(application + "/stages/{stage}", api(RestApi::attempts))
        .status(attempt, api(RestApi::stage))
        .status(attempt + "/taskList", api(RestApi::taskList))
        .status(application + "/executors", api(RestApi::liveExecutors))
        .status(application + "/allexecutors", api(RestApi::allExecutors))
        .status(application + "/storage/rdd", api(RestApi::datasets))
        .status(application + "/storage/rdd/{rdd}", api(RestApi::dataset))
        .confidential(application + "/environment", api(api -> environment(api.status()).json()));
  }

  private JobPages jobs(ApplicationView view) {
    return new JobPages(view.status(), canKill, view.now());
  }

  private static StagePages stages(ApplicationView view) {
    return new StagePages(view.status(), view.now());
  }

  private static EnvironmentPage environment(ApplicationStatus status) {
    return new EnvironmentPage(status.header().environment());
  }

  private Routes.Handler page(BiFunction<ApplicationView, Query, Page> content) {
    return request -> {
      ApplicationView view = find.apply(request);
      return site.below(view.root(), view.status().header().name(), view.changes(), TABS)
          .respond(
              request,
              query -> {
                synchronized (view.status()) {
                  return withWarnings(content.apply(view, query), view);
                }
              });
    };
  }

  private static Page withWarnings(Page page, ApplicationView view) {
    List<Block> blocks = new ArrayList<>(page.blocks());
    long dropped = view.status().droppedEvents();
    if (dropped > 0) {
      blocks.add(
          0,
          new Notice(
              "Some figures are off.", Formats.count(dropped, "event") + " could not be kept."));
    }
    view.warning().ifPresent(warning -> blocks.add(0, warning));
    return new Page(page.title(), page.marks(), blocks);
  }

  private Routes.Handler api(Function<RestApi, JsonNode> content) {
    return request -> {
      ApplicationView view = find.apply(request);
      JsonNode answer;
      synchronized (view.status()) {
        answer = content.apply(new RestApi(view.status(), request, view.now()));
      }
      return Json.response(answer);
    };
  }
}
