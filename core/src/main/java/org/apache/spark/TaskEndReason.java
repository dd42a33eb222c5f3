package org.apache.spark;

/** Why a task ended. Its text is {@code Success}, or the kind of failure and its cause. */
public interface TaskEndReason {}
