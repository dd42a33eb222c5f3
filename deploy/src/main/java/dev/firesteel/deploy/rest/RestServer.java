package dev.firesteel.deploy.rest;

import dev.firesteel.common.SecurityManager;
import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.deploy.protocol.MasterMessage;
import dev.firesteel.monitoring.http.HttpService;
import dev.firesteel.rpc.RpcEndpointRef;
import java.util.Optional;

/** Starts a Master's listener for the REST submission API. */
public final class RestServer {
  public static final String PREFIX = "/v1/submissions/";

  /** A field in the reply of a Master that has done nothing: another may be asked. */
  public static final String NOT_LEADING = "standby";

  public static final Setting<Boolean> ENABLED =
      Setting.bool("spark.master.rest.enabled", true)
          .describedAs(
              "Whether a Master serves the REST submission API. Set for spark-submit, it makes that try REST first.");
  public static final Setting<Integer> PORT =
      Setting.integer("spark.master.rest.port", 6066)
          .atLeast(0)
          .describedAs("The port of the REST submission API; 0 takes any free one.");
  static final Setting<Optional<String>> HOST =
      Setting.optionalString("spark.master.rest.host")
          .describedAs("The address of the REST submission API, if not the Master's.");

  private RestServer() {}

  public static boolean isEnabled(Settings settings) {
    return settings.get(ENABLED);
  }

  /** Returns at once. */
  public static HttpService start(
      String host,
      Settings settings,
      SecurityManager security,
      RpcEndpointRef<MasterMessage> master) {
    return HttpService.start(
        "MasterREST",
        settings.get(HOST).orElse(host),
        settings.get(PORT),
        settings,
        security,
        () -> new SubmissionRoutes(master).routes());
  }
}
