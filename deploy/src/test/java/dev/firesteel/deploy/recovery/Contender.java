package dev.firesteel.deploy.recovery;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.firesteel.common.SecurityManager;
import dev.firesteel.common.Settings;
import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** Stands for election as a Master would, and keeps what it is told. */
public final class Contender implements Candidate, AutoCloseable {
  private final BlockingQueue<Object> news = new LinkedBlockingQueue<>();
  private final Election election;

  public Contender(Settings settings, int recordVersion) {
    election = Recovery.stand(settings, new SecurityManager(settings), recordVersion, this);
  }

  static byte[] bytes(String text) {
    return text.getBytes(UTF_8);
  }

  static Map<String, String> texts(RecoveryStore store) {
    Map<String, String> texts = new TreeMap<>();
    store.recovered().forEach((key, value) -> texts.put(key, new String(value, UTF_8)));
    return texts;
  }

  public RecoveryStore awaitElection() throws InterruptedException {
    return next(RecoveryStore.class);
  }

  String awaitDeposition() throws InterruptedException {
    return next(String.class);
  }

  IOException awaitFailure() throws InterruptedException {
    return next(IOException.class);
  }

  boolean hasNews() {
    return !news.isEmpty();
  }

  private <T> T next(Class<T> type) throws InterruptedException {
    Object next = news.poll(90, TimeUnit.SECONDS);
    assertThat(next).isInstanceOf(type);
    return type.cast(next);
  }

  @Override
  public void elected(RecoveryStore store) {
    news.add(store);
  }

  @Override
  public void deposed(String reason) {
    news.add(reason);
  }

  @Override
  public void failed(IOException reason) {
    news.add(reason);
  }

  @Override
  public void close() {
    election.close();
  }
}
