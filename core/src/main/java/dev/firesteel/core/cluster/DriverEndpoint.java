package dev.firesteel.core.cluster;

import dev.firesteel.common.SecurityManager;
import dev.firesteel.core.data.io.HadoopLogin;
import dev.firesteel.rpc.Peer;
import dev.firesteel.rpc.RpcCallContext;
import dev.firesteel.rpc.RpcEndpoint;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes executors' messages, and hands them to the scheduler's thread in order. */
final class DriverEndpoint implements RpcEndpoint<DriverMessage> {
  private static final Logger LOG = LoggerFactory.getLogger(DriverEndpoint.class);

  private final CoarseGrainedSchedulerBackend backend;
  private final BackendContext context;
  private final Map<Peer, ExecutorLink> links = new ConcurrentHashMap<>();
  private @Nullable SealedTokens tokens; // Guarded by this.

  DriverEndpoint(CoarseGrainedSchedulerBackend backend, BackendContext context) {
    this.backend = backend;
    this.context = context;
  }

  @Override
  public void receive(DriverMessage message, RpcCallContext call) {
    ExecutorLink link = links.get(call.sender());
    if (link != null) {
      link.heard = true;
      if (message instanceof DriverMessage.StatusUpdate update) {
        context.scheduler().report(link.executorId, update.report());
      } else if (message instanceof DriverMessage.DrainMe drain) {
        backend.drainExecutor(link.executorId, drain.reason());
      } else if (!(message instanceof DriverMessage.Heartbeat)) {
        throw new IllegalArgumentException(
            "Nothing handles " + message + " from a registered executor");
      }
    } else if (message instanceof DriverMessage.RegisterExecutor register) {
      ExecutorLink added =
          new ExecutorLink(
              register.offer().server().executorId(), register.offer().cores(), call.sender());
      admit(call.sender(), added);
      context.scheduler().post(new LoopEvent.ExecutorRegistered(backend, added, register.offer()));
    } else if (message instanceof DriverMessage.RetrieveAppConfig request) {
      Map<String, String> settings = new HashMap<>(context.sparkEnv().settings().asMap());
      settings
          .keySet()
          .removeIf(key -> SecurityManager.isClusterSecret(key) || HadoopLogin.leadsToKeytab(key));
      call.reply(
          request, new DriverMessage.AppConfig(settings, context.sparkEnv().blockTransfer().id()));
    }
  }

  /** From any thread: every executor gets these, now or when it registers. */
  synchronized void handOut(SealedTokens latest) {
    tokens = latest;
    links.values().forEach(link -> link.useTokens(latest));
  }

  private synchronized void admit(Peer peer, ExecutorLink link) {
    links.put(peer, link);
    if (tokens != null) {
      link.useTokens(tokens);
    }
  }

  @Override
  public void onDisconnected(Peer peer) {
    ExecutorLink link = links.remove(peer);
    if (link != null) {
      context.scheduler().post(new LoopEvent.ExecutorDisconnected(backend, link));
    }
  }

  /** A report may have been lost, so no job could be trusted to end. */
  @Override
  public void onError(Throwable failure) {
    LOG.error("The driver could not handle an executor's message.", failure);
    context.onFatal().accept("The driver could not handle an executor's message: " + failure);
  }
}
