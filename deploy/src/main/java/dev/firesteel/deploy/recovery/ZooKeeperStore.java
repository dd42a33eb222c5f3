package dev.firesteel.deploy.recovery;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.api.transaction.CuratorOp;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.data.Stat;

/**
 * A node for each record, for one term.
 *
 * <p>A term begins by rewriting the term node. Every write is a transaction that checks that node's
 * version and the leader's own place in the election, so ZooKeeper itself refuses a deposed leader,
 * whether or not that one has heard.
 */
final class ZooKeeperStore implements RecoveryStore {
  static final String TERM = "/term";
  static final String RECORDS = "/records";

  private final CuratorFramework client;
  private final RecordFormat format;
  private final String seat;
  private final Runnable onFailure;
  private final Map<String, byte[]> recovered = new TreeMap<>();
  private final long term;
  private final int termVersion;
  private volatile boolean hasEnded;

  /**
   * Begins a term.
   *
   * @param seat the leader's node in the election, which goes when its session does
   * @param onFailure called when a write fails, after which this store takes no other
   */
  ZooKeeperStore(CuratorFramework client, RecordFormat format, String seat, Runnable onFailure)
      throws Exception {
    this.client = client;
    this.format = format;
    this.seat = seat;
    this.onFailure = onFailure;
    Stat before = new Stat();
    byte[] previous = client.getData().storingStatIn(before).forPath(TERM);
    this.term =
        RecordFormat.termAfter(previous.length == 0 ? 0 : format.decodeTerm(previous, place(TERM)));
    this.termVersion = before.getVersion() + 1;
    client
        .transaction()
        .forOperations(
            client.transactionOp().check().forPath(seat),
            client
                .transactionOp()
                .setData()
                .withVersion(before.getVersion())
                .forPath(TERM, format.encodeTerm(term)));
    // Only now can no earlier leader add anything.
    for (String name : client.getChildren().forPath(RECORDS)) {
      String path = RECORDS + "/" + name;
      Map.Entry<String, byte[]> record = format.decode(client.getData().forPath(path), place(path));
      recovered.put(record.getKey(), record.getValue());
    }
  }

  @Override
  public long term() {
    return term;
  }

  @Override
  public Map<String, byte[]> recovered() {
    return Collections.unmodifiableMap(recovered);
  }

  @Override
  public void put(String key, byte[] value) throws IOException {
    byte[] content = format.encode(key, value);
    write(
        key,
        (path, exists) ->
            List.of(
                exists
                    ? client.transactionOp().setData().forPath(path, content)
                    : client.transactionOp().create().forPath(path, content)));
  }

  @Override
  public void remove(String key) throws IOException {
    write(
        key,
        (path, exists) ->
            exists ? List.of(client.transactionOp().delete().forPath(path)) : List.of());
  }

  void end() {
    hasEnded = true;
  }

  boolean hasEnded() {
    return hasEnded;
  }

  private synchronized void write(String key, Change change) throws IOException {
    if (hasEnded) {
      throw new DeposedException(term);
    }
    String path = RECORDS + "/" + RecordFormat.nameOf(key);
    try {
      List<CuratorOp> operations = new ArrayList<>();
      operations.add(client.transactionOp().check().forPath(seat));
      operations.add(client.transactionOp().check().withVersion(termVersion).forPath(TERM));
      operations.addAll(change.of(path, client.checkExists().forPath(path) != null));
      client.transaction().forOperations(operations);
    } catch (Exception e) {
      // The write may have landed or not. A new term reads what is really there.
      hasEnded = true;
      onFailure.run();
      throw explain(e);
    }
  }

  private IOException explain(Exception failure) {
    if (failure instanceof InterruptedException) {
      Thread.currentThread().interrupt();
      return new InterruptedIOException("Interrupted while writing to ZooKeeper.");
    }
    IOException explained =
        failure instanceof KeeperException.BadVersionException
                || failure instanceof KeeperException.NoNodeException
            ? new DeposedException(term)
            : new DeposedException("Cannot write to ZooKeeper: " + failure);
    explained.initCause(failure);
    return explained;
  }

  private String place(String path) {
    return "/" + client.getNamespace() + path + " in ZooKeeper";
  }

  private interface Change {
    List<CuratorOp> of(String path, boolean exists) throws Exception;
  }
}
