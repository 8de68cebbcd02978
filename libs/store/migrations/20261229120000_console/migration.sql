CREATE INDEX "findings_sequence_idx" ON "findings" ("sequence");

CREATE TABLE "sessions" (
    "id" TEXT NOT NULL,
    "body" TEXT NOT NULL,
    "expires_at" BIGINT NOT NULL,

    CONSTRAINT "sessions_pkey" PRIMARY KEY ("id")
);

CREATE INDEX "sessions_expires_at_idx" ON "sessions" ("expires_at");

-- A row lives for milliseconds, and is worth no write-ahead log.
CREATE UNLOGGED TABLE "inquiries" (
    "id" TEXT NOT NULL,
    "question" TEXT NOT NULL,
    "answer" TEXT,
    "expires_at" BIGINT NOT NULL,

    CONSTRAINT "inquiries_pkey" PRIMARY KEY ("id")
);
