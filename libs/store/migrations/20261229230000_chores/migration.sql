CREATE TABLE "chores" (
    "name" TEXT NOT NULL,
    "holder" TEXT,
    "due_at" BIGINT NOT NULL,
    "position" BIGINT NOT NULL,

    CONSTRAINT "chores_pkey" PRIMARY KEY ("name")
);
