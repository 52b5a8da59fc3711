// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";

interface Safe {
    function execTransactionFromModule(address to, uint256 value, bytes calldata data, uint8 operation) external returns (bool);
    function isOwner(address) external view returns (bool);
}

contract Approvals {
    mapping(address => bool) operators;
    address admin = msg.sender;

    function allow(address operator) external {
        require(msg.sender == admin);
        operators[operator] = true;
    }

    function collect(IERC20 token, address from, address to, uint256 amount) external {
        require(operators[msg.sender]);
        token.transferFrom(from, to, amount);
    }
}

contract Dispatcher {
    Approvals approvals;
    address front;

    function settle(IERC20 token, address payer, address payee, uint256 amount) external {
        require(msg.sender == front);
        approvals.collect(token, payer, payee, amount);
    }
}

contract Front {
    Dispatcher dispatcher;
    mapping(uint256 => Dispatcher) routes;

    function pay(IERC20 token, address payer, address payee, uint256 amount) external {
        dispatcher.settle(token, payer, payee, amount); // want arbitrary-call
    }

    function payBy(uint256 route, IERC20 token, address payer, uint256 amount) external {
        routes[route].settle(token, payer, msg.sender, amount); // want arbitrary-call
    }

    function payOwn(IERC20 token, address payee, uint256 amount) external {
        dispatcher.settle(token, msg.sender, payee, amount);
    }
}

contract Swapper {
    address router;

    function swap(IERC20 token, uint256 amount, bytes calldata route) external {
        require(msg.sender == router);
        (address target, bytes memory data) = abi.decode(route, (address, bytes));
        token.approve(target, amount);
        (bool ok,) = target.call(data);
        require(ok);
    }
}

contract SwapFront {
    Swapper swapper;

    function swap(IERC20 token, uint256 amount, bytes calldata route) external {
        token.transferFrom(msg.sender, address(swapper), amount);
        swapper.swap(token, amount, route);
    }
}

contract Custodian {
    address manager;
    IERC20 cash;
    mapping(address => uint256) held;

    function deposit(uint256 amount) external {
        cash.transferFrom(msg.sender, address(this), amount);
        held[msg.sender] += amount;
    }

    function trade(bytes calldata route) external {
        require(msg.sender == manager);
        (address target, bytes memory data) = abi.decode(route, (address, bytes));
        (bool ok,) = target.call(data);
        require(ok);
    }
}

contract Manager {
    Custodian custodian;

    function rebalance(bytes calldata route) external {
        custodian.trade(route); // want arbitrary-call
    }
}

contract Module {
    Safe safe;
    address keeper;
    mapping(address => mapping(address => bool)) delegates;

    function delegate(address to) external { delegates[msg.sender][to] = true; }

    function run(address to, bytes calldata data) external {
        safe.execTransactionFromModule(to, 0, data, 0); // want arbitrary-call
    }

    function runOn(Safe wallet, address to, bytes calldata data) external {
        wallet.execTransactionFromModule(to, 0, data, 0); // want arbitrary-call
    }

    function runAsOwner(Safe wallet, address to, bytes calldata data) external {
        require(wallet.isOwner(msg.sender));
        wallet.execTransactionFromModule(to, 0, data, 0);
    }

    function runAsDelegate(Safe wallet, address to, bytes calldata data) external {
        require(delegates[address(wallet)][msg.sender]);
        wallet.execTransactionFromModule(to, 0, data, 0);
    }

    function runOwn(address to, bytes calldata data) external {
        Safe(msg.sender).execTransactionFromModule(to, 0, data, 0);
    }

    function runAsKeeper(address to, bytes calldata data) external {
        require(msg.sender == keeper);
        safe.execTransactionFromModule(to, 0, data, 0);
    }
}
