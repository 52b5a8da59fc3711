// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import {IERC20, SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";

interface Feed { function latestAnswer() external view returns (uint256); }
interface Wallet { function sendTokens(address token, address to, uint256 amount) external; }
interface Mintable { function mint(address to, uint256 amount) external; }

contract Presale {
    using SafeERC20 for IERC20;

    struct Lock { IERC20 token; uint256 amount; }

    address admin;
    address treasury;
    IERC20 sold;
    IERC20 usd;
    Mintable shares;
    mapping(IERC20 => bool) accepted;
    mapping(IERC20 => Feed) feeds;
    mapping(IERC20 => uint256) rates;
    mapping(address => uint256) bought;
    mapping(IERC20 => mapping(address => uint256)) deposits;
    mapping(address => Lock) locks;

    function accept(IERC20 token, Feed feed, uint256 rate) external {
        require(msg.sender == admin);
        accepted[token] = true;
        feeds[token] = feed;
        rates[token] = rate;
    }

    function claim() external {
        uint256 amount = bought[msg.sender];
        bought[msg.sender] = 0;
        sold.safeTransfer(msg.sender, amount);
    }

    function buy(IERC20 token, uint256 amount) external { // want untrusted-contract
        token.safeTransferFrom(msg.sender, treasury, amount);
        sold.safeTransfer(msg.sender, amount * 10);
    }

    function reserve(IERC20 token, uint256 amount) external { // want untrusted-contract
        token.safeTransferFrom(msg.sender, address(this), amount);
        bought[msg.sender] += amount * 10;
    }

    function join(IERC20 token, uint256 amount) external { // want untrusted-contract
        token.safeTransferFrom(msg.sender, address(this), amount);
        shares.mint(msg.sender, amount);
    }

    function joinFromWallet(Wallet wallet, uint256 amount) external { // want untrusted-contract
        wallet.sendTokens(address(usd), address(this), amount);
        shares.mint(msg.sender, amount);
    }

    function buyAccepted(IERC20 token, uint256 amount) external {
        require(accepted[token]);
        token.safeTransferFrom(msg.sender, treasury, amount);
        sold.safeTransfer(msg.sender, amount * 10);
    }

    function buyWithEither(IERC20 token, uint256 amount) external {
        require(token == usd || token == sold);
        token.safeTransferFrom(msg.sender, address(this), amount);
        shares.mint(msg.sender, amount);
    }

    function reserveAtFeed(IERC20 token, uint256 amount) external {
        token.safeTransferFrom(msg.sender, address(this), amount);
        bought[msg.sender] += amount * feeds[token].latestAnswer();
    }

    function reserveAtRate(IERC20 token, uint256 amount) external {
        token.safeTransferFrom(msg.sender, address(this), amount);
        bought[msg.sender] += amount * rates[token];
    }

    function deposit(IERC20 token, uint256 amount) external {
        token.safeTransferFrom(msg.sender, address(this), amount);
        deposits[token][msg.sender] += amount;
    }

    function lock(IERC20 token, uint256 amount) external {
        token.safeTransferFrom(msg.sender, address(this), amount);
        locks[msg.sender] = Lock(token, amount);
    }

    function tipAndJoin(IERC20 token, uint256 amount) external {
        token.safeTransferFrom(msg.sender, treasury, amount);
        usd.safeTransferFrom(msg.sender, address(this), amount);
        shares.mint(msg.sender, amount);
    }
}
