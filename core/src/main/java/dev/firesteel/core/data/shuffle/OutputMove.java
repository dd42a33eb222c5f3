package dev.firesteel.core.data.shuffle;

import dev.firesteel.core.data.storage.BlockServerId;

/**
 * Some of a shuffle's output, on its way from an executor to another place.
 *
 * @param maps in ascending order
 * @param tasks for each of those maps, the attempt whose output it is
 */
@SuppressWarnings("ArrayRecordComponent") // Told apart by its id.
public record OutputMove(
    int id, int shuffleId, int[] maps, long[] tasks, BlockServerId from, OutputPlace to) {}
