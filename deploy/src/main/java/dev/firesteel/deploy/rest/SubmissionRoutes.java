package dev.firesteel.deploy.rest;

import static dev.firesteel.deploy.rest.RestServer.PREFIX;

import dev.firesteel.core.driver.Driver;
import dev.firesteel.deploy.protocol.DriverState;
import dev.firesteel.deploy.protocol.MasterMessage;
import dev.firesteel.deploy.protocol.MasterMessage.ClearCompleted;
import dev.firesteel.deploy.protocol.MasterMessage.DriverStatusRequest;
import dev.firesteel.deploy.protocol.MasterMessage.KillAllDrivers;
import dev.firesteel.deploy.protocol.MasterMessage.KillDriver;
import dev.firesteel.deploy.protocol.MasterMessage.MasterSnapshotRequest;
import dev.firesteel.deploy.protocol.MasterMessage.Outcome;
import dev.firesteel.deploy.protocol.MasterMessage.SubmitDriver;
import dev.firesteel.deploy.protocol.MasterSnapshot;
import dev.firesteel.deploy.protocol.MasterSnapshot.DriverSummary;
import dev.firesteel.monitoring.http.HttpRequest;
import dev.firesteel.monitoring.http.HttpResponse;
import dev.firesteel.monitoring.http.Routes;
import dev.firesteel.rpc.RpcEndpointRef;
import java.util.concurrent.ExecutionException;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.node.ObjectNode;

/** Turns requests into questions to the Master. Every one of them needs the token. */
final class SubmissionRoutes {
  private static final int UNKNOWN_VERSION = 468;

  private final RpcEndpointRef<MasterMessage> master;

  SubmissionRoutes(RpcEndpointRef<MasterMessage> master) {
    this.master = master;
  }

  Routes routes() {
    Routes routes =
        new Routes()
            .action(PREFIX + "create", this::create)
            .confidential(PREFIX + "status/{id}", this::status)
            .action(PREFIX + "kill/{id}", this::kill)
            .action(PREFIX + "killall", request -> killAll())
            .action(PREFIX + "clear", request -> clear())
            .confidential(PREFIX + "readyz", request -> readiness())
            .confidential(PREFIX + "status", request -> missingId("status"))
            .action(PREFIX + "kill", request -> missingId("kill"));
    // Spelled out, because the routes for any other path would take these too.
    for (String path : new String[] {"create", "kill/*", "killall", "clear"}) {
      routes.confidential(PREFIX + path, request -> wrongMethod("POST"));
    }
    for (String path : new String[] {"status/*", "readyz"}) {
      routes.action(PREFIX + path, request -> wrongMethod("GET"));
    }
    return routes
        .confidential("/*", SubmissionRoutes::unknownPath)
        .action("/*", SubmissionRoutes::unknownPath);
  }

  private HttpResponse create(HttpRequest request) throws InterruptedException, ExecutionException {
    CreateRequest create;
    try {
      create = CreateRequest.parse(request.body());
    } catch (IllegalArgumentException e) {
      return send(400, error("Malformed request: " + e.getMessage()));
    }
    Outcome outcome = master.ask(new SubmitDriver(create.driver())).get();
    ObjectNode reply = reply("CreateSubmissionResponse", outcome);
    outcome.driver().ifPresent(driver -> reply.put("submissionId", driver.id()));
    if (!create.unknownFields().isEmpty()) {
      create.unknownFields().forEach(reply.putArray("unknownFields")::add);
    }
    return send(200, reply);
  }

  private HttpResponse status(HttpRequest request) throws InterruptedException, ExecutionException {
    String id = request.variable("id");
    Outcome outcome = master.ask(new DriverStatusRequest(id)).get();
    ObjectNode reply = reply("SubmissionStatusResponse", outcome).put("submissionId", id);
    outcome.driver().ifPresent(driver -> describe(driver, reply));
    return send(200, reply);
  }

  private static void describe(DriverSummary driver, ObjectNode reply) {
    reply.put("driverState", driver.state().name()).remove("message");
    driver
        .worker()
        .ifPresent(
            worker ->
                reply
                    .put("workerId", worker.id())
                    .put("workerHostPort", worker.address().toString()));
    if (driver.state() == DriverState.ERROR) {
      reply.put("message", "Exception from the cluster:\n" + driver.note());
    } else if (!driver.note().isEmpty()) {
      reply.put("message", driver.note());
    }
  }

  private HttpResponse kill(HttpRequest request) throws InterruptedException, ExecutionException {
    String id = request.variable("id");
    Outcome outcome = master.ask(new KillDriver(id)).get();
    return send(200, reply("KillSubmissionResponse", outcome).put("submissionId", id));
  }

  private HttpResponse killAll() throws InterruptedException, ExecutionException {
    return send(200, reply("KillAllSubmissionResponse", master.ask(new KillAllDrivers()).get()));
  }

  private HttpResponse clear() throws InterruptedException, ExecutionException {
    return send(200, reply("ClearResponse", master.ask(new ClearCompleted()).get()));
  }

  private HttpResponse readiness() throws InterruptedException, ExecutionException {
    return master.ask(new MasterSnapshotRequest()).get().status() == MasterSnapshot.Status.ALIVE
        ? send(200, reply("ReadyzResponse", "").put("success", true))
        : send(503, error("Master is not ready.").put("success", false));
  }

  private static HttpResponse missingId(String action) {
    return send(400, error("Submission ID is missing in " + action + " request."));
  }

  private static HttpResponse wrongMethod(String allowed) {
    return send(405, error("This path takes only " + allowed + "."));
  }

  private static HttpResponse unknownPath(HttpRequest request) {
    String version = request.path().replaceFirst("^/+", "").split("/", 2)[0];
    String advice =
        "Use " + PREFIX + " with create, status/<id>, kill/<id>, killall, clear or readyz.";
    if (version.isEmpty() || version.equals("v1")) {
      return send(400, error("Missing or unknown action. " + advice));
    }
    return send(
        UNKNOWN_VERSION,
        error("Unknown protocol version '" + version + "'. " + advice)
            .put("highestProtocolVersion", "v1"));
  }

  private static ObjectNode error(String message) {
    return reply("ErrorResponse", message);
  }

  private static ObjectNode reply(String action, Outcome outcome) {
    ObjectNode reply = reply(action, outcome.message()).put("success", outcome.success());
    return outcome.leading() ? reply : reply.put(RestServer.NOT_LEADING, true);
  }

  private static ObjectNode reply(String action, String message) {
    return CreateRequest.JSON
        .createObjectNode()
        .put("action", action)
        .put("message", message)
        .put("serverSparkVersion", Driver.SPARK_VERSION);
  }

  private static HttpResponse send(int status, ObjectNode reply) {
    return HttpResponse.json(reply.toPrettyString() + "\n").withStatus(status);
  }
}
