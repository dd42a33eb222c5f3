package dev.firesteel.monitoring.application;

import dev.firesteel.common.Clock;
import dev.firesteel.core.scheduler.events.ServiceContext;
import dev.firesteel.monitoring.http.HttpException;
import dev.firesteel.monitoring.http.HttpRequest;
import dev.firesteel.monitoring.http.HttpResponse;
import dev.firesteel.monitoring.http.Routes;
import dev.firesteel.monitoring.status.ApplicationStatus;
import dev.firesteel.monitoring.ui.Json;
import dev.firesteel.monitoring.ui.Link;
import dev.firesteel.monitoring.ui.Metrics;
import dev.firesteel.monitoring.ui.Query;
import dev.firesteel.monitoring.ui.Site;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** All that a running application serves. */
record LiveRoutes(ServiceContext context, ApplicationStatus status, Clock clock) {
  Routes routes() {
    Site site = new Site(context.appName(), ApplicationRoutes.TABS.toArray(Link[]::new));
    boolean canKill = context.settings().get(Site.KILL_ENABLED);
    String application = ApplicationRoutes.APPLICATIONS + "/{app}";
    Routes routes =
        site.routes()
            .status("/", request -> HttpResponse.redirect("/jobs/"))
            .status("/metrics/prometheus", metrics(ApplicationMetrics::ofDriver))
            .status("/metrics/executors/prometheus", metrics(ApplicationMetrics::ofExecutors))
            .status(
                "/api/v1/version",
                request -> Json.response(Json.object().put("spark", context.sparkVersion())))
            .status(
                ApplicationRoutes.APPLICATIONS,
                request -> Json.response(ApplicationList.json(List.of(entry(request)), request)))
            .status(
                application,
                request -> Json.response(ApplicationList.jsonOfOne(List.of(entry(request)))));
    ApplicationRoutes shared = new ApplicationRoutes(site, this::view, canKill);
    shared.addWebUi(routes, "");
    shared.addApi(routes, application);
    return canKill ? routes.action(JobPages.KILL, this::killJob) : routes;
  }

  private ApplicationView view(HttpRequest request) {
    String id = request.optionalVariable("app").orElse(context.appId());
    if (!id.equals(context.appId())) {
      throw new HttpException(404, "unknown app: " + id);
    }
    return new ApplicationView(status, "", clock.millis(), true, Optional.empty());
  }

  private ApplicationList.Attempt entry(HttpRequest request) {
    return ApplicationList.Attempt.of(status.header(), 0, view(request).now());
  }

  private HttpResponse killJob(HttpRequest request) {
    int id = Query.of(request).id("id");
    if (status.store().job(id).isEmpty()) {
      throw ApplicationRoutes.notKept("job", id, "spark.ui.retainedJobs");
    }
    context.cancelJob().accept(id);
    return HttpResponse.redirect("/jobs/");
  }

  private Routes.Handler metrics(Function<ApplicationStatus, Metrics> content) {
    return Site.metrics(
        () -> {
          synchronized (status) {
            return content.apply(status);
          }
        });
  }
}
