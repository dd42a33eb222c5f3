package dev.firesteel.core.scheduler;

/** One run of a stage. A later attempt runs only the tasks whose output is missing. */
public record StageAttempt(
    int stageId, int attemptNumber, String name, int numTasks, StageOutline outline) {}
