// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import {Ownable} from "@openzeppelin/contracts/access/Ownable.sol";
import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";

interface Vault { function deposit(uint256, address) external; }

contract Aggregator is Ownable {
    struct Step { uint8 kind; address target; bytes data; }

    mapping(address => bool) listed;

    function list(address target) external onlyOwner {
        listed[target] = true;
    }

    function swap(IERC20 token, uint256 amount, address target, bytes calldata data) external payable {
        if (address(token) != address(0)) {
            require(listed[target]);
            token.transferFrom(msg.sender, address(this), amount);
        }
        (bool ok, ) = target.call{value: msg.value}(data); // want arbitrary-call
        require(ok);
    }

    function swapListed(IERC20 token, uint256 amount, address target, bytes calldata data) external payable {
        require(listed[target]);
        if (address(token) != address(0)) token.transferFrom(msg.sender, address(this), amount);
        (bool ok, ) = target.call{value: msg.value}(data); // want arbitrary-call note
        require(ok);
    }

    function swapIfAsked(address target, bytes calldata data, bool swaps) external {
        if (swaps) require(listed[target]);
        if (!swaps) return;
        (bool ok, ) = target.call(data); // want arbitrary-call note
        require(ok);
    }

    function swapOrPay(address target, bytes calldata data) external payable {
        if (data.length > 0) require(listed[target]);
        (bool ok, ) = target.call{value: msg.value}(data); // want arbitrary-call note
        require(ok);
    }

    function run(Step[] calldata steps) external {
        for (uint256 i; i < steps.length; i++) {
            if (steps[i].kind == 0) require(listed[steps[i].target]);
            (bool ok, ) = steps[i].target.call(steps[i].data); // want arbitrary-call
            require(ok);
        }
    }

    function pay(IERC20 token, address payer, address payee, uint256 amount, bool relayed) external {
        if (!relayed) require(payer == msg.sender);
        token.transferFrom(payer, payee, amount); // want arbitrary-call
    }

    function depositFor(IERC20 token, address payer, uint256 amount, Vault vault) external {
        token.transferFrom(payer, address(this), amount); // want arbitrary-call
        token.approve(address(vault), amount);
        vault.deposit(amount, payer);
    }
}

contract Bank is Ownable {
    mapping(address => mapping(address => uint256)) held;
    mapping(address => bool) listed;

    function list(address target) external onlyOwner {
        listed[target] = true;
    }

    function deposit(IERC20 token, uint256 amount) external {
        token.transferFrom(msg.sender, address(this), amount);
        held[address(token)][msg.sender] += amount;
    }

    function depositAfterPermit(IERC20 token, uint256 amount, bytes calldata permit) external {
        require(listed[address(token)]);
        (bool ok, ) = address(token).call(permit); // want arbitrary-call
        require(ok);
        token.transferFrom(msg.sender, address(this), amount);
        held[address(token)][msg.sender] += amount;
    }

    function notifyListed(address target, bytes calldata data) external {
        if (data.length != 0) require(listed[target]);
        (bool ok, ) = target.call(data); // want arbitrary-call note
        require(ok);
    }

    function notify(address target, bytes calldata data, bool isHook) external {
        if (!isHook) require(listed[target]);
        (bool ok, ) = target.call(data); // want arbitrary-call
        require(ok);
    }
}

contract Leverager is Ownable {
    address lender;

    function topUp(IERC20 token, uint256 amount) external {
        token.transferFrom(msg.sender, address(this), amount);
    }

    function receiveFlashLoan(address[] calldata, uint256[] calldata, uint256[] calldata, bytes calldata data) external {
        require(msg.sender == lender);
        (address target, bytes memory step) = abi.decode(data, (address, bytes));
        (bool ok, ) = target.call(step); // want arbitrary-call
        require(ok);
    }

    function executeOperation(IERC20 token, uint256 amount, uint256, address, bytes calldata data) external {
        require(msg.sender == lender);
        (address payer, address payee) = abi.decode(data, (address, address));
        token.transferFrom(payer, payee, amount); // want arbitrary-call
    }

    function onFlashLoan(address initiator, IERC20 token, uint256 amount, uint256, bytes calldata data) external {
        require(msg.sender == lender && initiator == address(this));
        (address payer, address payee) = abi.decode(data, (address, address));
        token.transferFrom(payer, payee, amount);
    }
}
