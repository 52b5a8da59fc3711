// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import {IERC20, SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";

interface Exchange {
    function sell(address token, uint256 amount) external returns (uint256);
    function sellExactly(address token, uint256 amount, uint256 price) external;
}
interface Registry { function requireListed(address token) external; }
interface Messenger { function xDomainMessageSender() external view returns (address); }
interface Source { function earned() external view returns (uint256); }
interface Mintable { function mint(address to, uint256 amount) external; }

contract ZapVault {
    using SafeERC20 for IERC20;

    IERC20 usd;
    Mintable shares;
    Exchange exchange;
    Registry registry;
    Messenger messenger;
    bool listOnly;
    address admin;
    mapping(IERC20 => bool) listed;
    mapping(address => uint256) balances;

    function list(IERC20 token) external {
        require(msg.sender == admin);
        listed[token] = true;
    }

    function withdraw(uint256 amount) external {
        balances[msg.sender] -= amount;
        usd.safeTransfer(msg.sender, amount);
    }

    function sell(IERC20 token, uint256 amount) external {
        token.safeTransferFrom(msg.sender, address(exchange), amount);
        usd.safeTransfer(msg.sender, exchange.sell(address(token), amount));
    }

    function sellExactly(IERC20 token, uint256 amount, uint256 price) external {
        token.safeTransferFrom(msg.sender, address(exchange), amount);
        exchange.sellExactly(address(token), amount, price);
        usd.safeTransfer(msg.sender, amount * price);
    }

    function join(IERC20 token, uint256 amount) external {
        token.safeTransferFrom(msg.sender, address(exchange), amount);
        shares.mint(msg.sender, exchange.sell(address(token), amount));
    }

    function depositRegistered(IERC20 token, uint256 amount) external {
        registry.requireListed(address(token));
        token.safeTransferFrom(msg.sender, address(this), amount);
        balances[msg.sender] += amount;
    }

    function depositWhileListed(IERC20 token, uint256 amount) external {
        if (listOnly) require(listed[token]);
        token.safeTransferFrom(msg.sender, address(this), amount);
        balances[msg.sender] += amount;
    }

    function depositInherited(IERC20 token, uint256 amount) external supported(token) {
        token.safeTransferFrom(msg.sender, address(this), amount);
        balances[msg.sender] += amount;
    }

    function creditFromHub(Source source) external {
        require(messenger.xDomainMessageSender() == admin);
        balances[admin] += source.earned();
    }

    function payFromHub(Source source) external {
        require(messenger.xDomainMessageSender() == admin);
        usd.safeTransfer(msg.sender, source.earned());
    }

    function lockForFee(IERC20 token, uint256 amount) external {
        token.safeTransferFrom(msg.sender, address(this), amount);
        usd.safeTransfer(admin, 1e6);
    }
}
