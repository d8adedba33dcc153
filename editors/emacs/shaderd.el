;;; shaderd.el --- WGSL and WESL through Eglot  -*- lexical-binding: t -*-

;;; Commentary:

;; Load this file from your init file.  It needs Emacs 29 or later, and `shaderd' on `exec-path'.

;;; Code:

(require 'eglot)

(defconst shaderd--keywords
  `(("^\\s-*#\\s-*\\w+" . font-lock-preprocessor-face)
    ("@\\(?:\\w\\|_\\)+" . font-lock-builtin-face)
    ("\\_<fn\\s-+\\(\\_<.+?\\_>\\)" 1 font-lock-function-name-face)
    (,(regexp-opt '("alias" "break" "case" "const" "const_assert" "continue" "continuing" "default" "diagnostic"
                    "discard" "else" "enable" "false" "fn" "for" "if" "import" "let" "loop" "override" "requires"
                    "return" "struct" "switch" "true" "var" "while")
                  'symbols)
     . font-lock-keyword-face)
    (,(rx symbol-start
          (or "bool" "array" "atomic" "ptr" "sampler" (seq (any "iuf") (or "16" "32" "64"))
              (seq (or "vec" (seq "mat" digit "x")) digit (opt (any "iufh"))))
          symbol-end)
     . font-lock-type-face)))

(defvar shaderd-mode-syntax-table
  (let ((table (make-syntax-table prog-mode-syntax-table)))
    (dolist (operator (string-to-list "+-%&|<>=$"))
      (modify-syntax-entry operator "." table))
    (modify-syntax-entry ?/ ". 124b" table)
    (modify-syntax-entry ?* ". 23n" table)
    (modify-syntax-entry ?\n "> b" table)
    table))

(defun shaderd--indent-line ()
  "Indent by one `tab-width' for each bracket that is open."
  (let ((depth (save-excursion
                 (back-to-indentation)
                 (- (car (syntax-ppss)) (if (looking-at-p "\\s)") 1 0)))))
    (if (<= (current-column) (current-indentation))
        (indent-line-to (* tab-width (max depth 0)))
      (save-excursion (indent-line-to (* tab-width (max depth 0)))))))

(define-derived-mode shaderd-mode prog-mode "WGSL"
  "A small mode for WGSL and WESL, since Emacs has none."
  (setq-local font-lock-defaults '(shaderd--keywords)
              comment-start "// "
              tab-width 4
              indent-tabs-mode nil
              indent-line-function #'shaderd--indent-line
              electric-indent-chars (append "})" electric-indent-chars)))

;; Appended, so that a mode of your own for these files wins.
(add-to-list 'auto-mode-alist '("\\.w[ge]sl\\'" . shaderd-mode) t)

(let ((modes '(shaderd-mode wgsl-mode wgsl-ts-mode)))
  (add-to-list 'eglot-server-programs `(,(mapcar (lambda (mode) `(,mode :language-id "wgsl")) modes) "shaderd"))
  (dolist (mode modes)
    (add-hook (intern (format "%s-hook" mode)) #'eglot-ensure)))

(provide 'shaderd)

;;; shaderd.el ends here
