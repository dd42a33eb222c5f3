package dev.firesteel.deploy.protocol;

/**
 * The Master no longer counts on an executor.
 *
 * @param sequence counts the application's losses in one term, from 1
 * @param exited whether the process ended by itself, so that a task may be to blame
 */
public record ExecutorLoss(int sequence, int executor, String reason, boolean exited) {}
