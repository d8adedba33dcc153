;;; Uses an Emacs that has the set-up we ship.  -*- lexical-binding: t -*-
;; Run from the repository's root, with shaderd on PATH:
;;   emacs -Q --batch -l .ci/emacs.el

(load (expand-file-name "editors/emacs/shaderd.el") nil t)

(defun expect (what condition)
  "Serve processes and timers until CONDITION holds, or fail saying WHAT did not happen."
  (let ((deadline (time-add nil 60)))
    (while (not (funcall condition))
      (when (time-less-p deadline nil)
        (message "FAILED  %s" what)
        (kill-emacs 1))
      (accept-process-output nil 0.05)))
  (message "ok      %s" what))

(defun expect-error (what text)
  "Wait until the only error is on TEXT."
  (flymake-start)
  (expect what
          (lambda ()
            (equal (list text)
                   (mapcar (lambda (it) (buffer-substring (flymake-diagnostic-beg it) (flymake-diagnostic-end it)))
                           (seq-filter (lambda (it) (eq (flymake-diagnostic-type it) 'eglot-error))
                                       (flymake-diagnostics)))))))

(defun go-after (text)
  (goto-char (point-min))
  (search-forward text))

(defun type (text)
  "Insert TEXT.  Batch mode is never idle, so run the timers that wait for that."
  (insert text)
  (accept-process-output nil 0.05)
  (mapc #'timer-event-handler (copy-sequence timer-idle-list)))

(setq create-lockfiles nil)
(find-file "examples/blur.wgsl")
;; `eglot-ensure' waits for the end of the command that opened the file.
(run-hooks 'post-command-hook)
(expect "attaches" #'eglot-managed-p)

(jit-lock-fontify-now)
(expect "shows a folded hint"
        (lambda ()
          (go-after "const PADDED")
          (seq-some (lambda (overlay)
                      (string-search "= 22u" (concat (overlay-get overlay 'before-string)
                                                     (overlay-get overlay 'after-string))))
                    (overlays-in (pos-bol) (pos-eol)))))

(go-after "] * weig")
(xref-find-definitions (xref-backend-identifier-at-point 'eglot))
(expect "jumps to a definition" (lambda () (looking-at-p "weight(tap")))

;; After a character outside ASCII, so that the two sides must agree on what columns count.
(go-after "workgroupBarrier();")
(type "/* 😀 */ _ = TILES;")
(expect-error "shows a diagnostic" "TILES")

(type " let down = textureDimensio")
(completion-at-point)
(expect "completes a builtin" (lambda () (go-after "let down = ") (looking-at-p "textureDimensions")))

;; What `C-u M-x eglot' does.
(find-file "unsaved.js")
(insert "export const code = /* wgsl */ `const ONE = missing;`;\n")
(eglot (list major-mode) (eglot--current-project) 'eglot-lsp-server '("shaderd") '("javascript"))
(expect "attaches to a host file" #'eglot-managed-p)
(expect-error "checks a template" "missing")
