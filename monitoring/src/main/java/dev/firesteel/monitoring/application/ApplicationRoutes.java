package dev.firesteel.monitoring.application;

import com.fasterxml.jackson.databind.JsonNode;
import dev.firesteel.common.Clock;
import dev.firesteel.core.events.ServiceContext;
import dev.firesteel.monitoring.http.HttpException;
import dev.firesteel.monitoring.http.HttpRequest;
import dev.firesteel.monitoring.http.HttpResponse;
import dev.firesteel.monitoring.http.Routes;
import dev.firesteel.monitoring.status.ApplicationStatus;
import dev.firesteel.monitoring.ui.Json;
import dev.firesteel.monitoring.ui.Link;
import dev.firesteel.monitoring.ui.Metrics;
import dev.firesteel.monitoring.ui.Page;
import dev.firesteel.monitoring.ui.Query;
import dev.firesteel.monitoring.ui.Site;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Spark's paths for an application. An answer is gathered under the status's lock, and rendered
 * outside it.
 */
record ApplicationRoutes(ServiceContext context, ApplicationStatus status, Clock clock) {
  private static final String APPLICATION = "/api/v1/applications/{app}";
  private static final String STAGE_ATTEMPT = APPLICATION + "/stages/{stage}/{attempt}";

  Routes routes() {
    Site site =
        new Site(
            context.appName(),
            new Link("Jobs", "/jobs/"),
            new Link("Stages", "/stages/"),
            new Link("Failures", "/failures/"),
            new Link("Storage", "/storage/"),
            new Link("Executors", "/executors/"),
            new Link("Environment", "/environment/"));
    Routes routes =
        site.routes()
            .status("/", request -> HttpResponse.redirect("/jobs/"))
            .status("/jobs", page(site, query -> jobs().list(query)))
            .status("/jobs/job", page(site, query -> jobs().one(query)))
            .status("/failures", page(site, query -> jobs().failures()))
            .status(
                "/stages", page(site, query -> new StagePages(status, clock.millis()).list(query)))
            .status(
                "/stages/stage",
                page(site, query -> new StagePages(status, clock.millis()).one(query)))
            .status("/storage", page(site, query -> new ExecutorPages(status).storage(query)))
            .status("/storage/rdd", page(site, query -> new ExecutorPages(status).dataset(query)))
            .status("/executors", page(site, query -> new ExecutorPages(status).executors(query)))
            .confidential("/environment", site.page(query -> new Environment(context).page()))
            .status("/metrics/prometheus", metrics(ApplicationMetrics::ofDriver))
            .status("/metrics/executors/prometheus", metrics(ApplicationMetrics::ofExecutors));
    if (canKill()) {
      routes.action(JobPages.KILL, this::killJob);
    }
    return withApi(routes);
  }

  private Routes withApi(Routes routes) {
    return routes
        .status(
            "/api/v1/version",
            request -> Json.response(Json.object().put("spark", context.sparkVersion())))
        .status("/api/v1/applications", request -> answer(request, RestApi::applications))
        .status(APPLICATION, api(RestApi::application))
        .status(APPLICATION + "/jobs", api(RestApi::jobs))
        .status(APPLICATION + "/jobs/{job}", api(RestApi::job))
        .status(APPLICATION + "/stages", api(RestApi::stages))
        .status(APPLICATION + "/stages/{stage}", api(RestApi::attempts))
        .status(STAGE_ATTEMPT, api(RestApi::stage))
        .status(STAGE_ATTEMPT + "/taskList", api(RestApi::taskList))
        .status(APPLICATION + "/executors", api(RestApi::liveExecutors))
        .status(APPLICATION + "/allexecutors", api(RestApi::allExecutors))
        .status(APPLICATION + "/storage/rdd", api(RestApi::datasets))
        .status(APPLICATION + "/storage/rdd/{rdd}", api(RestApi::dataset))
        .confidential(
            APPLICATION + "/environment", api(ignored -> new Environment(context).json()));
  }

  private HttpResponse killJob(HttpRequest request) {
    int id = Query.of(request).id("id");
    if (locked(() -> status.job(id).isEmpty())) {
      throw new HttpException(404, "unknown job: " + id);
    }
    context.cancelJob().accept(id);
    return HttpResponse.redirect("/jobs/");
  }

  private JobPages jobs() {
    return new JobPages(status, canKill(), clock.millis());
  }

  private boolean canKill() {
    return context.settings().get(Site.KILL_ENABLED);
  }

  private Routes.Handler page(Site site, Function<Query, Page> content) {
    return site.page(query -> locked(() -> content.apply(query)));
  }

  private Routes.Handler metrics(Function<ApplicationStatus, Metrics> content) {
    return Site.metrics(() -> locked(() -> content.apply(status)));
  }

  private Routes.Handler api(Function<RestApi, JsonNode> content) {
    return request -> {
      if (!request.variable("app").equals(context.appId())) {
        throw new HttpException(404, "unknown app: " + request.variable("app"));
      }
      return answer(request, content);
    };
  }

  private HttpResponse answer(HttpRequest request, Function<RestApi, JsonNode> content) {
    return Json.response(
        locked(() -> content.apply(new RestApi(context, status, request, clock.millis()))));
  }

  private <T> T locked(Supplier<T> reading) {
    synchronized (status) {
      return reading.get();
    }
  }
}
