package dev.firesteel.deploy.recovery;

import dev.firesteel.common.SecurityManager;
import dev.firesteel.common.Settings;
import dev.firesteel.common.Threads;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.recipes.leader.LeaderLatch;
import org.apache.curator.framework.recipes.leader.LeaderLatchListener;
import org.apache.zookeeper.KeeperException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Leadership by Curator's {@link LeaderLatch}, which gives it up as soon as the connection is
 * suspended, well before the session ends and a rival can be elected. A Master whose session
 * survives is elected again, with a new term.
 *
 * <p>One thread owns the state, and makes every call to the candidate.
 */
final class ZooKeeperElection implements Election {
  private static final Logger LOG = LoggerFactory.getLogger(ZooKeeperElection.class);
  private static final String SEATS = "/election";
  private static final long RETRY_SECONDS = 1;
  private static final int CONNECT_SECONDS = 5;
  private static final long CLOSE_SECONDS = 10;

  private final CuratorFramework client;
  private final ZooKeeperAcl acl;
  private final RecordFormat format;
  private final Candidate candidate;
  private final ScheduledThreadPoolExecutor thread =
      new ScheduledThreadPoolExecutor(
          1, Threads.factory("master-election"), new ThreadPoolExecutor.DiscardPolicy());
  private LeaderLatch latch;
  private @Nullable ZooKeeperStore store;
  private String lastProblem = "";

  private ZooKeeperElection(
      CuratorFramework client, ZooKeeperAcl acl, RecordFormat format, Candidate candidate) {
    this.client = client;
    this.acl = acl;
    this.format = format;
    this.candidate = candidate;
    this.latch = new LeaderLatch(client, SEATS);
  }

  static Election enter(
      Settings settings, SecurityManager security, RecordFormat format, Candidate candidate) {
    ZooKeeperAcl acl = ZooKeeperClients.acl(settings, security);
    ZooKeeperElection election =
        new ZooKeeperElection(
            ZooKeeperClients.create(settings, security, acl), acl, format, candidate);
    election.client.start();
    election.thread.execute(election::review);
    return election;
  }

  private void listen() {
    latch.addListener(
        new LeaderLatchListener() {
          @Override
          public void isLeader() {
            review();
          }

          @Override
          public void notLeader() {
            stepDown("its connection to ZooKeeper was interrupted");
          }
        },
        thread);
  }

  /** Does whatever is due, and tries again later if ZooKeeper is out of reach. */
  private void review() {
    try {
      if (store != null && store.hasEnded()) {
        stepDown("a write to ZooKeeper failed");
        // The latch does not watch its own node, which may be what has gone.
        latch.close();
        latch = new LeaderLatch(client, SEATS);
      }
      if (latch.getState() == LeaderLatch.State.LATENT) {
        join();
      }
      String seat = latch.getLastPathIsLeader();
      if (store == null && latch.hasLeadership() && seat != null) {
        store = new ZooKeeperStore(client, format, seat, () -> thread.execute(this::review));
        lastProblem = "";
        candidate.elected(store);
      }
    } catch (KeeperException.NoAuthException e) {
      fail(
          new UnusableStoreException(
              "The nodes under /%s in ZooKeeper belong to a cluster with another secret. Use that secret, or another %s."
                  .formatted(client.getNamespace(), ZooKeeperClients.FOLDER.key())));
    } catch (UnusableStoreException e) {
      fail(e);
    } catch (InterruptedException closing) {
      Thread.currentThread().interrupt();
    } catch (Exception e) {
      retryAfter(e);
    }
  }

  /** Makes the nodes first: the latch would hide a refusal, and would trust anybody's parent. */
  private void join() throws Exception {
    if (!client.blockUntilConnected(CONNECT_SECONDS, TimeUnit.SECONDS)) {
      throw new KeeperException.ConnectionLossException();
    }
    requireChroot();
    acl.askServer(client);
    requireOwn("/");
    for (String path : List.of(ZooKeeperStore.TERM, ZooKeeperStore.RECORDS, SEATS)) {
      try {
        client.create().forPath(path);
      } catch (KeeperException.NodeExistsException fromAnEarlierMaster) {
        requireOwn(path);
      }
    }
    listen();
    latch.start();
  }

  /** To create it would hide a typing error, and with it the state that was stored. */
  private void requireChroot() throws Exception {
    if (client.usingNamespace(null).checkExists().forPath("/") == null) {
      throw new UnusableStoreException(
          "The chroot at the end of %s=%s does not exist in ZooKeeper. Create that node, or move the path to %s."
              .formatted(
                  ZooKeeperClients.URL.key(),
                  client.getZookeeperClient().getCurrentConnectionString(),
                  ZooKeeperClients.FOLDER.key()));
    }
  }

  /** Whoever can write a record can have a Worker run any program. */
  private void requireOwn(String path) throws Exception {
    if (!client.getACL().forPath(path).equals(acl.getDefaultAcl())) {
      throw new UnusableStoreException(
          "The nodes under /%s in ZooKeeper are open to others than this cluster. Delete them, or use another %s."
              .formatted(client.getNamespace(), ZooKeeperClients.FOLDER.key()));
    }
  }

  private void retryAfter(Exception problem) {
    if (!thread.isShutdown() && !problem.toString().equals(lastProblem)) {
      lastProblem = problem.toString();
      LOG.warn(
          "Waiting for ZooKeeper at {}: {}",
          client.getZookeeperClient().getCurrentConnectionString(),
          lastProblem);
    }
    var unused = thread.schedule(this::review, RETRY_SECONDS, TimeUnit.SECONDS);
  }

  private void stepDown(String reason) {
    if (store != null) {
      store.end();
      store = null;
      candidate.deposed(reason);
    }
  }

  private void fail(IOException reason) {
    client.close();
    thread.shutdownNow();
    Thread.interrupted(); // By the line above, and not meant for the candidate.
    candidate.failed(reason);
  }

  /** Ending the session frees the seat. */
  @Override
  public void close() {
    thread.shutdownNow();
    client.close();
    try {
      thread.awaitTermination(CLOSE_SECONDS, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
