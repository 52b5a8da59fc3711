// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

import {IERC20, SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";

interface Manager {
    function unlock(bytes calldata) external returns (bytes memory);
    function swap(uint256, bytes calldata hookData) external returns (uint256);
}
interface Lender { function flashLoan(address, uint256, bytes calldata) external; }
interface Shares {
    function asset() external view returns (address);
    function redeem(uint256, address, address) external returns (uint256);
}

contract HookRouter {
    using SafeERC20 for IERC20;

    struct Trade { address payer; IERC20 token; uint256 amount; bytes hookData; }

    Manager immutable manager;

    constructor(Manager given) { manager = given; }

    function swap(IERC20 token, uint256 amount, bytes calldata hookData) external {
        manager.unlock(abi.encode(Trade(msg.sender, token, amount, hookData)));
    }

    function unlockCallback(bytes calldata data) external returns (bytes memory) {
        require(msg.sender == address(manager));
        Trade memory trade = abi.decode(data, (Trade));
        trade.token.safeTransferFrom(trade.payer, address(manager), manager.swap(trade.amount, trade.hookData));
        return "";
    }
}

contract TupleRouter {
    using SafeERC20 for IERC20;

    struct Trade { IERC20 token; uint256 amount; bytes hookData; }

    Manager immutable manager;

    constructor(Manager given) { manager = given; }

    function swap(Trade calldata trade) external { manager.unlock(abi.encode(msg.sender, trade)); }

    function unlockCallback(bytes calldata data) external returns (bytes memory) {
        require(msg.sender == address(manager));
        (address payer, Trade memory trade) = abi.decode(data, (address, Trade));
        trade.token.safeTransferFrom(payer, address(manager), manager.swap(trade.amount, trade.hookData));
        return "";
    }
}

contract PayerRouter {
    using SafeERC20 for IERC20;

    Manager immutable manager;
    IERC20 immutable cash;

    constructor(Manager given, IERC20 token) { (manager, cash) = (given, token); }

    function pay(address payer, address to, uint256 amount) external { manager.unlock(abi.encode(payer, to, amount)); }

    function unlockCallback(bytes calldata data) external returns (bytes memory) {
        require(msg.sender == address(manager));
        (address payer, address to, uint256 amount) = abi.decode(data, (address, address, uint256));
        cash.safeTransferFrom(payer, to, amount); // want arbitrary-call
        return "";
    }
}

contract ListedLeverage {
    using SafeERC20 for IERC20;

    Lender immutable lender;
    IERC20 immutable cash;
    address owner = msg.sender;
    mapping(address => bool) exchanges;

    constructor(Lender given, IERC20 token) { (lender, cash) = (given, token); }

    function list(address exchange) external {
        require(msg.sender == owner);
        exchanges[exchange] = true;
    }

    function open(uint256 amount, address exchange, bytes calldata order) external {
        require(exchanges[exchange]);
        cash.safeTransferFrom(msg.sender, address(this), amount);
        lender.flashLoan(address(cash), amount, abi.encode(exchange, order));
    }

    function onMorphoFlashLoan(uint256, bytes calldata data) external {
        require(msg.sender == address(lender));
        (address exchange, bytes memory order) = abi.decode(data, (address, bytes));
        (bool ok,) = exchange.call(order); // want arbitrary-call note
        require(ok);
    }
}

contract OpenLeverage {
    Lender immutable lender;
    Shares immutable vault;

    constructor(Lender given, Shares shares) { (lender, vault) = (given, shares); }

    function close(uint256 shares, address exchange, bytes calldata order) external {
        vault.redeem(shares, address(this), msg.sender);
        lender.flashLoan(vault.asset(), shares, abi.encode(exchange, order));
    }

    function onMorphoFlashLoan(uint256, bytes calldata data) external {
        require(msg.sender == address(lender));
        (address exchange, bytes memory order) = abi.decode(data, (address, bytes));
        (bool ok,) = exchange.call(order); // want arbitrary-call
        require(ok);
    }
}

contract Unwinder {
    Shares immutable vault;

    constructor(Shares shares) { vault = shares; }

    function exit(uint256 shares, address exchange, bytes calldata order) external {
        vault.redeem(shares, address(this), msg.sender);
        (bool ok,) = exchange.call(order); // want arbitrary-call
        require(ok);
    }
}

contract Bundler {
    using SafeERC20 for IERC20;

    address initiator;

    function multicall(bytes[] calldata steps) external {
        require(initiator == address(0));
        initiator = msg.sender;
        for (uint256 i; i < steps.length; i++) {
            (bool ok,) = address(this).delegatecall(steps[i]);
            require(ok);
        }
        initiator = address(0);
    }

    function pull(IERC20 token, uint256 amount) external {
        require(initiator != address(0));
        token.safeTransferFrom(initiator, address(this), amount);
    }
}
