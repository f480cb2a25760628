import { expect, test } from 'vitest';
import {
  fileNameSaysLosses,
  isFooterName,
  isKnownScoreMetric,
  isNoMeanOverExamples,
  isWellKnownScore,
  mayBeBestOfOthers,
  renamedRepeats,
  saysLowerIsBetter,
} from '../../src/read/names.ts';

test.each([
  [
    isWellKnownScore,
    'context_recall answer_relevancy faithfulness Groundedness gpt4_helpfulness_v2 ndcg_cut_10 nDCG@10 recip_rank ' +
      'hit_rate winRate lc_win_rate accuracy val_acc',
    'faithfulness_violation recall_error mixed_precision resnet_f1 similarity_net gpt4 rank rate',
  ],
  [
    saysLowerIsBetter,
    'loss val_loss dice_loss errorRate is_wrong brier_score policy_violations not_correct misclassified zero_one_loss',
    'gpt4 lossless not_toxic error_free no_errors 1-loss one_minus_error terror accuracy loss.acc error_detection ' +
      'errors_caught error_reduction brier_skill_score neg_log_loss win_loss (1-error) 100-error zero_errors',
  ],
  [
    fileNameSaysLosses,
    'risks.csv test-losses.csv out/errors.npy.gz C:\\runs\\val_loss.parquet',
    'results.csv losses/gpt4.csv C:\\errors\\a.csv loss_and_acc.csv no_errors.csv glossary.csv error_analysis.csv wins_losses.csv ' +
      'focal_loss.csv x_ce_loss.csv credit_risk_results.csv heart_failure_preds.csv',
  ],
  [
    isFooterName,
    'mean Average_loss TOTAL(40) All macro_avg Mean±std median',
    'all meaning mean_teacher total_recall q1',
  ],
  [isKnownScoreMetric, 'success task_success_rate', 'injection_success exploit_success_rate no_match'],
  [mayBeBestOfOthers, 'best_per_row min_over_models min(a,b)', 'best_svm'],
  [
    isNoMeanOverExamples,
    'f1 macro_f1 F1-score precision val_recall roc_auc BLEU wer mAP balanced_accuracy',
    'accuracy top1 error exact_match loss risk errors pass_rate',
  ],
  [
    mayBeBestOfOthers,
    'min Best oracle oracle_loss best_of_3 row_min max',
    'minilm min_leaf5 best_svm max_depth3 forest test',
  ],
  [
    isKnownScoreMetric,
    'acc acc_norm exact_match f1_score prompt_level_strict_acc rouge1_max pass@1',
    'score deviation_score grade similarity wip_score judge',
  ],
])('%o', (predicate, fitting, others) => {
  expect(fitting.split(' ').filter((name) => !predicate(name))).toEqual([]);
  expect(others.split(' ').filter(predicate)).toEqual([]);
});

test.each([
  ['7 7.1 7.2 8', '7 7.1 7.2'],
  ['a a.1 b b.1', 'a a.1'],
  ['1 1.1 2', undefined],
  ['llama3.1 llama3.2 gpt4.1', undefined],
])('the names that pandas renamed among %s', (names, found) => {
  expect(renamedRepeats(names.split(' '))?.join(' ')).toBe(found);
});
