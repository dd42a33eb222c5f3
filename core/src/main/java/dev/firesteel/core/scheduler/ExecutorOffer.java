package dev.firesteel.core.scheduler;

import dev.firesteel.core.data.storage.BlockServerId;
import java.util.List;
import java.util.Map;

/**
 * What an executor brings.
 *
 * @param slots how many tasks it runs at once
 * @param resources the addresses of each custom resource
 * @param logUrls where its stdout and stderr can be read, if anywhere
 * @param slowLinks whether its fetches are likely to keep its tasks waiting
 */
public record ExecutorOffer(
    BlockServerId server,
    int cores,
    int slots,
    long storageBytes,
    Map<String, List<String>> resources,
    Map<String, String> logUrls,
    boolean slowLinks) {
  /** An executor that has nothing but a core for each slot. */
  public static ExecutorOffer ofSlots(BlockServerId server, int slots) {
    return ofSlots(server, slots, false);
  }

  public static ExecutorOffer ofSlots(BlockServerId server, int slots, boolean slowLinks) {
    return new ExecutorOffer(server, slots, slots, 0, Map.of(), Map.of(), slowLinks);
  }
}
