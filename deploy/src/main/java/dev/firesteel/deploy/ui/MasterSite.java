package dev.firesteel.deploy.ui;

import dev.firesteel.common.Clock;
import dev.firesteel.common.SecurityManager;
import dev.firesteel.common.Settings;
import dev.firesteel.deploy.protocol.MasterMessage;
import dev.firesteel.deploy.protocol.MasterSnapshot;
import dev.firesteel.monitoring.http.HttpException;
import dev.firesteel.monitoring.http.HttpRequest;
import dev.firesteel.monitoring.http.HttpResponse;
import dev.firesteel.monitoring.http.HttpService;
import dev.firesteel.monitoring.http.Routes;
import dev.firesteel.monitoring.ui.Json;
import dev.firesteel.monitoring.ui.Link;
import dev.firesteel.monitoring.ui.Query;
import dev.firesteel.monitoring.ui.Site;
import dev.firesteel.rpc.RpcEndpointRef;
import java.util.Optional;
import java.util.function.Function;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.node.ObjectNode;

/** Spark's paths on a Master's web port. */
public final class MasterSite {
  private final RpcEndpointRef<MasterMessage> master;
  private final boolean canKill;
  private final Optional<String> historyUrl;

  private MasterSite(RpcEndpointRef<MasterMessage> master, Settings settings) {
    this.master = master;
    this.historyUrl = settings.get(MasterPages.HISTORY_URL);
    this.canKill = settings.get(Site.KILL_ENABLED);
  }

  /** Returns at once. */
  public static HttpService start(
      String host,
      int port,
      Settings settings,
      SecurityManager security,
      RpcEndpointRef<MasterMessage> master) {
    return HttpService.start(
        "MasterUI", host, port, settings, security, new MasterSite(master, settings)::routes);
  }

  private Routes routes() {
    Site site = new Site("Master", new Link("Cluster", "/"));
    Routes routes =
        site.routes()
            .status("/", site.page(query -> pages().cluster(query)))
            .status("/app", site.page(query -> pages().application(query)))
            .status(
                "/json",
                request -> Json.response(ClusterJson.master(snapshot(), Clock.system().millis())))
            .status(
                "/json/clusterutilization",
                request -> Json.response(ClusterJson.utilization(snapshot())))
            .status("/json/{field}", this::field)
            .status(
                "/metrics/master/prometheus",
                Site.metrics(() -> ClusterMetrics.ofMaster(snapshot())))
            .status(
                "/metrics/applications/prometheus",
                Site.metrics(
                    () -> ClusterMetrics.ofApplications(snapshot(), Clock.system().millis())));
    if (canKill) {
      routes
          .action(MasterPages.KILL_APPLICATION, kill(MasterMessage.KillApplication::new))
          .action(MasterPages.KILL_DRIVER, kill(MasterMessage.KillDriver::new));
    }
    return routes;
  }

  private HttpResponse field(HttpRequest request) {
    String field = request.variable("field");
    ObjectNode json = ClusterJson.master(snapshot(), Clock.system().millis());
    if (!json.has(field)) {
      throw new HttpException(404, "unknown field: " + field);
    }
    return Json.response(json.retain(field));
  }

  private Routes.Handler kill(Function<String, MasterMessage.Action> action) {
    return request -> {
      MasterMessage.Outcome outcome =
          master.ask(action.apply(Query.of(request).required("id"))).get();
      if (!outcome.success()) {
        throw new HttpException(outcome.leading() ? 404 : 503, outcome.message());
      }
      return HttpResponse.redirect("/");
    };
  }

  private MasterPages pages() {
    return new MasterPages(snapshot(), canKill, historyUrl, Clock.system().millis());
  }

  private MasterSnapshot snapshot() {
    return master.ask(new MasterMessage.MasterSnapshotRequest()).join();
  }
}
