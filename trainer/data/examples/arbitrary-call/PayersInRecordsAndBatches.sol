// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import {IERC20, SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";

interface IPairLike { function swap(uint256 a, uint256 b, address to, bytes calldata data) external; }
interface IVaultLike { function deposit(uint256 amount, address receiver) external returns (uint256); }
interface IDexLike {
    function swapExactTokensForTokens(uint256, uint256, address[] calldata, address, uint256) external returns (uint256[] memory);
}
interface ITicket { function mint(address to, uint256 id) external; }

contract PaymentDesk {
    using SafeERC20 for IERC20;

    struct Payment { address payer; address payee; IERC20 token; uint256 amount; }

    address owner;
    address treasury;
    IERC20 usd;
    IVaultLike vault;
    IDexLike dex;
    ITicket ticket;
    uint256 price;
    uint256 next;

    function setPrice(uint256 newPrice) external {
        require(msg.sender == owner);
        price = newPrice;
    }

    function pay(Payment calldata payment) external {
        uint256 fee = payment.amount / 100;
        payment.token.safeTransferFrom(payment.payer, treasury, fee); // want arbitrary-call
        payment.token.safeTransferFrom(payment.payer, payment.payee, payment.amount - fee); // want arbitrary-call
    }

    function collect(address[] calldata payers, address to, uint256[] calldata amounts) external {
        for (uint256 i; i < payers.length; i++) usd.transferFrom(payers[i], to, amounts[i]); // want arbitrary-call
    }

    function invest(address payer, address receiver, uint256 amount) external {
        usd.safeTransferFrom(payer, address(this), amount); // want arbitrary-call
        usd.forceApprove(address(vault), amount);
        vault.deposit(amount, receiver);
    }

    function investFor(address payer, uint256 amount) external {
        usd.safeTransferFrom(payer, address(this), amount); // want arbitrary-call note
        usd.forceApprove(address(vault), amount);
        vault.deposit(amount, payer);
    }

    function sell(address payer, uint256 amount, address[] calldata path, address to) external {
        IERC20(path[0]).safeTransferFrom(payer, address(this), amount); // want arbitrary-call
        dex.swapExactTokensForTokens(amount, 0, path, to, block.timestamp);
    }

    function buyTicket(address payer) external {
        usd.safeTransferFrom(payer, treasury, price); // want arbitrary-call
        ticket.mint(msg.sender, next++);
    }

    function payEither(address payer, address to, uint256 amount) external {
        address from = payer == address(0) ? msg.sender : payer;
        usd.safeTransferFrom(from, to, amount); // want arbitrary-call
    }

    function payIfApproved(address payer, address to, uint256 amount) external {
        require(usd.allowance(payer, address(this)) >= amount && usd.balanceOf(payer) >= amount);
        usd.safeTransferFrom(payer, to, amount); // want arbitrary-call
    }

    function payRaw(address token, address payer, address to, uint256 amount) external {
        (bool ok,) = token.call(abi.encodeWithSelector(bytes4(keccak256("transferFrom(address,address,uint256)")), payer, to, amount)); // want arbitrary-call
        require(ok);
    }

    function swapCallback(int256 owed0, int256 owed1, bytes calldata data) external {
        (IERC20 token, address payer) = abi.decode(data, (IERC20, address));
        token.safeTransferFrom(payer, msg.sender, uint256(owed0 > 0 ? owed0 : owed1)); // want arbitrary-call
    }
}

contract RewardPot {
    using SafeERC20 for IERC20;

    IERC20 reward;
    uint256 perShare;
    uint256 supply;

    // What is pulled is shared among the stakers, the attacker among them.
    function addRewards(address sponsor, uint256 amount) external {
        reward.safeTransferFrom(sponsor, address(this), amount); // want arbitrary-call
        perShare += amount * 1e18 / supply;
    }

    function addOwnRewards(uint256 amount) external {
        reward.safeTransferFrom(msg.sender, address(this), amount);
        perShare += amount * 1e18 / supply;
    }
}
