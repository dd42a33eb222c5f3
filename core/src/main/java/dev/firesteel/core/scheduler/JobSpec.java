package dev.firesteel.core.scheduler;

import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * A job, as the scheduler sees it.
 *
 * @param stages every stage that it rests on, parents first, ending with its result stage
 * @param resultWork the last stage's; the scheduler asks for the others' only if they have to run
 * @param hasOutsideEffects whether its tasks change the world, or earlier results of its action
 *     have been handed out, so that it cannot start over
 * @param mailbox takes the notices for the job's own thread, without blocking
 */
public record JobSpec(
    int id,
    List<StageSpec> stages,
    StageWork resultWork,
    Map<String, String> properties,
    boolean hasOutsideEffects,
    Consumer<JobNotice> mailbox) {}
