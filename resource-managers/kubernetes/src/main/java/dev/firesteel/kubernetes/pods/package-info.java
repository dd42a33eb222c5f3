/** Turns settings into pods and Secrets, and reads the status of pods. It calls no server. */
package dev.firesteel.kubernetes.pods;
